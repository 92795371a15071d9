// Loads the program as a module, so that its `require.main === module` is false, and then answers the steps.
"use strict";

const { resolve } = require("path");
const { pathToFileURL } = require("url");
const { answerAll } = require("./answer");

const entry = resolve(process.argv[2]);
process.argv.splice(1, 2, entry);
import(pathToFileURL(entry).href).then(() => answerAll(entry));
