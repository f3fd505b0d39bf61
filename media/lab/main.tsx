import { render } from "preact";
import "../shared/base.css";
import { App } from "./app";
import "./lab.css";
import "./run/run.css";
import "./run/trial.css";

render(<App />, document.body);
