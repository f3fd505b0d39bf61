import { mean } from "../../stats/descriptive";
import { type Parameters, real, whole } from "./parameters";

/** How long blocks last, as the chance of a shift at each age. The last holds from then on. */
export type BlockLaw = readonly number[];

export const PLANNER_PARAMETERS = {
  shortest: whole("Shortest typical block it considers", 3, 1, 20),
  longest: whole("Longest typical block it considers", 12, 1, 20),
  regularity: real("Most regular blocks it considers (1 is geometric)", 9, 1, 20),
};

export const PRIOR_PARAMETERS = {
  shortest: whole("Shortest usual block", 5, 1, 20),
  longest: whole("Longest usual block", 7, 1, 20),
  surprise: real("Chance of an early or late shift", 0.01, 0.001, 0.5),
};

/** What one who was told nothing might expect: Weibull laws of each length, from geometric to regular. */
export function conceivableLaws(parameters: Parameters<typeof PLANNER_PARAMETERS>): BlockLaw[] {
  const { shortest, longest } = inOrder(parameters);
  const shapes = new Set([1, Math.sqrt(parameters.regularity), parameters.regularity]);
  const scales = Array.from({ length: longest - shortest + 1 }, (_, index) => shortest + index);
  return [...shapes].flatMap((shape) =>
    scales.map((scale) =>
      Array.from({ length: longest }, (_, age) =>
        unsure(1 - Math.exp((age / scale) ** shape - ((age + 1) / scale) ** shape)),
      ),
    ),
  );
}

/** Every usual length is as likely as any other. */
export function toldLaw(parameters: Parameters<typeof PRIOR_PARAMETERS>): BlockLaw {
  const { shortest, longest } = inOrder(parameters);
  const { surprise } = parameters;
  return Array.from({ length: longest }, (_, age) =>
    age + 1 < shortest ? surprise : Math.min(1 - surprise, 1 / (longest - age)),
  );
}

/** The law of a block whose own law is any of these, which cover the same ages. */
export function pooledLaw(laws: readonly BlockLaw[]): BlockLaw {
  const survival = (age: number): number =>
    mean(laws.map((law) => law.slice(0, age).reduce((alive, hazard) => alive * (1 - hazard), 1)));
  return (laws[0] ?? []).map((_, age) => 1 - survival(age + 1) / survival(age));
}

/** No law may rule a bit out, or one odd block would leave nothing to believe. */
function unsure(chance: number): number {
  return Math.min(0.99, Math.max(0.001, chance));
}

function inOrder({ shortest, longest }: Lengths): Lengths {
  return { shortest: Math.min(shortest, longest), longest: Math.max(shortest, longest) };
}

type Lengths = Readonly<Record<"shortest" | "longest", number>>;
