import { answerJobs } from '../worker-thread';
import { work } from './work';

await answerJobs(work);
