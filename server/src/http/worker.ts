import { DocumentError } from '../../../shared/src/errors';
import { answerJobs } from '../app/worker-thread';
import { type Answer, answerJson, type Call, Refusal } from './call';
import { ROUTES } from './routes';

await answerJobs<Call, Answer>(async (call, annotator) => {
  try {
    return await ROUTES[call.path].answer(call, annotator);
  } catch (error) {
    if (error instanceof Refusal) return answerJson({ error: error.message }, error.statusCode);
    if (error instanceof DocumentError) return answerJson({ error: error.message }, 400);
    throw error;
  }
});
