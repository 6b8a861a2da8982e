import { Text } from "@mantine/core";
import { File } from "lucide-react";
import { type Listed, nameOf, showFlowFile } from "../content/FlowFileDialog";
import { bytes } from "../format";
import classes from "../inspector/inspector.module.css";
import { Row } from "../widgets/Row";

const EXCERPT_LENGTH = 160;

export type ListedRow = Listed & { key: string | number; aside: string };

/** FlowFiles with the start of their content. Each opens in full. */
export function FlowFileRows({ list }: { list: ListedRow[] }) {
  return (
    <div className={classes.rows}>
      {list.map(({ key, flowFile, aside }, index) => (
        <Row
          key={key}
          icon={File}
          name={nameOf(flowFile)}
          detail={flowFile.size === 0 ? "No content" : (flowFile.excerpt?.slice(0, EXCERPT_LENGTH) ?? "Binary")}
          aside={
            <Text span size="xs" c="dimmed" ta="right" flex="none" lh="19px">
              {bytes(flowFile.size)}
              <br />
              {aside}
            </Text>
          }
          onClick={() => showFlowFile(list, index)}
        />
      ))}
    </div>
  );
}
