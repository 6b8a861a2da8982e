import { Center, Loader } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { CloudOff } from "lucide-react";
import { Suspense, useEffect } from "react";
import { Dialogs } from "../state/dialog";
import { useDrafts } from "../state/drafts";
import { currentFlow, useFlowState } from "../state/flow";
import { follow } from "../state/live";
import { usePlace } from "../state/location";
import { elementsOf } from "../state/model";
import { useNode } from "../state/node";
import { arrive, includes, useRole, useSession } from "../state/session";
import { Fuse } from "../widgets/Fuse";
import { useGlobalCommands } from "./globalCommands";
import { pages } from "./pages";
import { Rail } from "./Rail";
import { SignIn } from "./SignIn";
import classes from "./shell.module.css";

export function App() {
  useEffect(() => void arrive(), []);
  const { session, isOnline } = useSession();
  return (
    <div className={classes.app} data-offline={isOnline ? undefined : true}>
      {!isOnline && (
        <div className={classes.offline} data-tone="bad" role="alert">
          <CloudOff size={16} />
          <span>
            <b>The server cannot be reached.</b> What you see may be out of date. Trying again…
          </span>
        </div>
      )}
      {session ? <Shell /> : session === null ? <SignIn /> : <Waiting />}
    </div>
  );
}

function Shell() {
  const role = useRole();
  const { page } = usePlace();
  const node = useNode();
  const flowName = useFlowState(({ flow }) => flow.elements.get(flow.rootId)?.name);
  const allowed = pages.filter((each) => includes(role, each.role));
  const shown = allowed.find((each) => each.path === page) ?? pages[0];
  useGlobalCommands();

  useEffect(() => {
    const following = new AbortController();
    follow(node, following.signal);
    return () => following.abort();
  }, [node]);

  useEffect(() => {
    document.title = flowName ? `${flowName} · Millrace` : "Millrace";
  }, [flowName]);

  useWindowEvent("beforeunload", (event) => {
    if (elementsOf(currentFlow(), useDrafts.getState().keys()).length > 0) event.preventDefault();
  });

  return (
    <div className={classes.shell}>
      <Rail pages={allowed} current={shown} />
      <Fuse key={shown.path}>
        <Suspense fallback={<Waiting />}>{flowName === undefined ? <Waiting /> : <shown.Component />}</Suspense>
      </Fuse>
      <Dialogs />
    </div>
  );
}

function Waiting() {
  return (
    <Center flex={1}>
      <Loader size="sm" color="gray" aria-label="Loading" />
    </Center>
  );
}
