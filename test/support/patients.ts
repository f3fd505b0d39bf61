import { jsonLines } from "./folder";

export const ID = "H-90210";
/** The id, or a word that only this patient gave. */
export const TRACE = /H-90210|okonkwo|marimba/i;

const entity = (text, type, verdict) => ({ text, type, verdict });

export const patient = (more = {}) => ({
  id: ID,
  text: "Mr Okonkwo, who plays the marimba, has a headache today.",
  entities: [entity("marimba", "Symptom", "fail"), entity("headache", "Symptom", "pass")],
  ...more,
});

/** Its id begins with the patient's. */
export const neighbour = (more = {}) => ({
  id: "H-902",
  text: "A baker came in with a rash and a headache.",
  entities: [entity("rash", "Symptom", "pass"), entity("headache", "Symptom", "pass")],
  ...more,
});

export const both = jsonLines([patient(), neighbour()]);

/** The files of the store, and the working files of runs, that hold a trace of the patient. */
export const traces = ({ snapshot }) =>
  Object.entries(snapshot())
    .filter(([name]) => /^\.overread|\.calls|\.partial/.test(name))
    .filter(([name, bytes]) => TRACE.test(name + bytes.replaceAll("\0", "")))
    .map(([name]) => name);
