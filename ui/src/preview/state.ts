import { FlaskConical } from "lucide-react";
import { create } from "zustand";
import type { PreviewRequest } from "../api/types";
import type { Command } from "../state/commands";
import { reveal } from "../state/selection";

/** Where a preview's sample comes from. With nothing set, it is what waits for the step, or what that last took. */
export type Source = Pick<PreviewRequest, "queueId" | "position" | "eventId">;

/** A FlowFile as it is typed: its attributes are lines of `name=value`. */
export interface Typed {
  content: string;
  attributes: string;
}

export interface Sample {
  source: Source;
  typed?: Typed;
  isTyped?: boolean;
}

/** Each step keeps its sample while the user looks at others. */
export const usePreview = create(() => ({ isOpen: false, samples: new Map<string, Sample>() }));

export const showPreview = (isOpen: boolean) => usePreview.setState({ isOpen });

export function setSample(stepId: string, change: Partial<Sample>) {
  const samples = new Map(usePreview.getState().samples);
  usePreview.setState({ samples: samples.set(stepId, { source: {}, ...samples.get(stepId), ...change }) });
}

/** Goes to a step's properties, from any page, with a preview of this sample beside them. */
export function previewWith(stepId: string, source: Source) {
  setSample(stepId, { source, isTyped: false });
  showPreview(true);
  reveal(stepId, "Properties");
}

export const togglePreview: Command = {
  name: "Preview",
  section: "Debug",
  icon: FlaskConical,
  keys: ["E"],
  role: "OPERATOR",
  run: () => showPreview(!usePreview.getState().isOpen),
};
