import { Divider, UnstyledButton } from "@mantine/core";
import { ChevronRight, Layers, Search } from "lucide-react";
import { Fragment } from "react";
import type { ElementView } from "../api/types";
import { NodeChoice } from "../cluster/NodeChoice";
import { brief, exact } from "../format";
import { globalCommands } from "../shell/globalCommands";
import { type Command, isPermitted, perform } from "../state/commands";
import { useFlow } from "../state/flow";
import { useBulletins } from "../state/live";
import { pathTo, titleOf } from "../state/model";
import { useRunCommands } from "../state/runCommands";
import { enter } from "../state/selection";
import { useTotals } from "../state/status";
import { VersionMark } from "../versions/VersionMark";
import { CommandButton, WordedCommandButton } from "../widgets/CommandButton";
import { Shortcut } from "../widgets/Shortcut";
import { Tag } from "../widgets/Tag";
import classes from "./canvas.module.css";
import { BulletinMark, GuaranteeMark, StateCounts } from "./Marks";

function Totals({ group }: { group: ElementView }) {
  const { states, queued, isHeldBack, bulletins } = useTotals(group);
  const ofEngine = useBulletins("");
  return (
    <section className={classes.totals} aria-label="Totals">
      <GuaranteeMark element={group} />
      <VersionMark group={group} />
      <StateCounts states={states} />
      {queued > 0 && (
        <Tag tone={isHeldBack ? "bad" : "accent"} icon={Layers} title={exact(queued)}>
          {brief(queued)} queued
        </Tag>
      )}
      <BulletinMark bulletins={[...bulletins, ...ofEngine]} />
    </section>
  );
}

interface Props {
  group: ElementView;
  /** The commands that show and hide the panels, each with whether its panel is open. */
  toggles: [Command, boolean][];
}

export function TopBar({ group, toggles }: Props) {
  const flow = useFlow();
  const { search, undo, redo } = globalCommands(flow);
  const { start, stop } = useRunCommands([group]);
  return (
    <header className={classes.topBar}>
      <nav aria-label="Groups">
        {pathTo(flow, group.id).map((each, depth) => (
          <Fragment key={each.id}>
            {depth > 0 && <ChevronRight size={14} />}
            <UnstyledButton aria-current={each === group ? "location" : undefined} onClick={() => enter(each.id)}>
              {titleOf(flow, each)}
            </UnstyledButton>
          </Fragment>
        ))}
      </nav>
      <Totals group={group} />
      <NodeChoice />
      <UnstyledButton className={classes.search} onClick={() => perform(search)}>
        <Search size={14} />
        <span>Search</span>
        <Shortcut keys={search.keys[0]} />
      </UnstyledButton>
      <CommandButton command={undo} label={flow.undo ? `Undo: ${flow.undo}` : undefined} />
      <CommandButton command={redo} label={flow.redo ? `Redo: ${flow.redo}` : undefined} />
      {toggles.map(([command, isOpen]) => (
        <CommandButton key={command.name} command={command} active={isOpen} />
      ))}
      {isPermitted(start) && <Divider orientation="vertical" mx={6} my={12} color="var(--line)" />}
      <WordedCommandButton command={start} label="Start all" />
      <WordedCommandButton command={stop} label="Stop all" />
    </header>
  );
}
