import { Button } from "@mantine/core";
import { useFocusWithin, useHover, useMergedRef } from "@mantine/hooks";
import { AudioLines, Pause, Play } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { urlOf } from "../api/client";
import type { ElementView, TappedFlowFile } from "../api/types";
import { moment, timeOfDay } from "../format";
import { useNode } from "../state/node";
import { Nothing } from "../widgets/Loaded";
import { Notice } from "../widgets/Notice";
import { Section } from "../widgets/Section";
import { FlowFileRows } from "./FlowFileRows";

const KEPT = 50;
const DRAW_MILLIS = 400;

/** The latest FlowFiles to enter a connection, newest first. While it is held, the list stands still. */
function useTap(id: string, isPaused: boolean, isHeld: boolean) {
  const [seen, setSeen] = useState<TappedFlowFile[]>([]);
  const [isBroken, setBroken] = useState(false);
  const node = useNode();
  const mayDraw = useEffectEvent(() => !isHeld);
  useEffect(() => {
    if (isPaused) return;
    let fresh: TappedFlowFile[] = [];
    const stream = new EventSource(urlOf("/api/queues/{id}/tap", { node }, { id }));
    stream.onopen = () => setBroken(false);
    stream.onerror = () => setBroken(true);
    stream.onmessage = ({ data }) => {
      fresh = [JSON.parse(data), ...fresh].slice(0, KEPT);
    };
    const clock = setInterval(() => {
      if (fresh.length === 0 || !mayDraw()) return;
      const drawn = fresh.splice(0);
      setSeen((older) => [...drawn, ...older].slice(0, KEPT));
    }, DRAW_MILLIS);
    return () => {
      stream.close();
      clearInterval(clock);
    };
  }, [id, node, isPaused]);
  return { seen, isBroken };
}

export default function TapTab({ element }: { element: ElementView }) {
  const [isPaused, setPaused] = useState(false);
  const pointer = useHover();
  const focus = useFocusWithin();
  const rows = useMergedRef(pointer.ref, focus.ref);
  const isHeld = pointer.hovered || focus.focused;
  const { seen, isBroken } = useTap(element.id, isPaused, isHeld);
  const Icon = isPaused ? Play : Pause;
  const toggle = (
    <Button variant="subtle" size="compact-xs" leftSection={<Icon size={11} />} onClick={() => setPaused(!isPaused)}>
      {isPaused ? "Resume" : "Pause"}
    </Button>
  );
  const list = seen.map(({ time, flowFile, node }) => ({
    key: flowFile.content,
    flowFile,
    aside: timeOfDay(time),
    note: `passed ${moment(time)}${node ? ` on ${node}` : ""}`,
  }));
  return (
    <Section title={isPaused ? "Paused" : isHeld ? "Held while you look" : "Live sample"} action={toggle}>
      {isBroken && !isPaused && <Notice tone="bad">The tap has broken off. Pause and resume to try again.</Notice>}
      {seen.length === 0 && (
        <Nothing icon={AudioLines} title="Nothing has passed yet">
          What enters this connection shows here, without slowing the flow.
        </Nothing>
      )}
      <div ref={rows}>
        <FlowFileRows list={list} />
      </div>
    </Section>
  );
}
