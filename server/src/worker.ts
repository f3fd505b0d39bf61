import { printJob } from "./cli/check-print";
import { serveJobs } from "./corpus/job";
import { surveyJob } from "./workspace/survey";

serveJobs([printJob, surveyJob]);
