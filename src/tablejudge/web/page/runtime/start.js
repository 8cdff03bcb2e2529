// Starts the referee while the page's own modules are still on their way.

import { startWorker } from "./client.js";

startWorker();
