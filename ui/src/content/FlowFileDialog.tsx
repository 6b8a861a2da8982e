import { Button, Text } from "@mantine/core";
import { ChevronDown, ChevronUp, Footprints } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { FlowFileView } from "../api/types";
import { openDialog } from "../state/dialog";
import { href } from "../state/location";
import { Dialog, DialogFooter } from "../widgets/Dialog";
import { IconButton } from "../widgets/IconButton";
import { Section } from "../widgets/Section";
import { Attributes } from "./Attributes";
import { ContentViewer } from "./ContentViewer";
import { attributeChanges } from "./changes";
import classes from "./content.module.css";

/** A FlowFile in a list. */
export interface Listed {
  flowFile: FlowFileView;
  /** When it came, and the like. */
  note: string;
  /** One more button for the dialog. */
  action?: (close: () => void) => ReactNode;
}

export const nameOf = ({ attributes, uuid }: FlowFileView) => attributes.filename || uuid;

function FlowFileDialog({ list, first, onClose }: { list: Listed[]; first: number; onClose: () => void }) {
  const [index, setIndex] = useState(first);
  const listed = list[index];
  if (!listed) return null;
  const { flowFile, note, action } = listed;
  const step = (by: number) => setIndex((index + by + list.length) % list.length);
  return (
    <Dialog onClose={onClose} title={nameOf(flowFile)} size="min(1400px, 88vw)">
      <div className={classes.flowFile}>
        <ContentViewer path={flowFile.content} />
        <Section title="Attributes">
          <Attributes attributes={attributeChanges(flowFile.attributes, flowFile.attributes)} />
        </Section>
      </div>
      <DialogFooter>
        <IconButton label="Previous FlowFile" icon={ChevronUp} tip="top" onClick={() => step(-1)} />
        <IconButton label="Next FlowFile" icon={ChevronDown} tip="top" onClick={() => step(1)} />
        <Text size="xs" c="dimmed" flex={1} my="auto">
          {index + 1} of {list.length} · {note}
        </Text>
        {action?.(onClose)}
        <Button
          component="a"
          href={href("provenance", { flowFile: flowFile.uuid })}
          variant="default"
          leftSection={<Footprints size={14} />}
          onClick={onClose}
        >
          Provenance
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

/** Shows one of a list, as that is now. */
export const showFlowFile = (list: Listed[], first: number) =>
  openDialog((close) => <FlowFileDialog list={list} first={first} onClose={close} />);
