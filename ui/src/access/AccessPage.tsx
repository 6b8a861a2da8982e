import { Box, Button, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, Pencil, Plus, Trash2 } from "lucide-react";
import { answer, api } from "../api/client";
import type { Token, User } from "../api/types";
import { moment, words } from "../format";
import { perform } from "../state/commands";
import { openDialog } from "../state/dialog";
import { useCan } from "../state/session";
import { confirm } from "../widgets/confirm";
import { type Column, DataTable, text } from "../widgets/DataTable";
import { IconButton } from "../widgets/IconButton";
import { Loaded } from "../widgets/Loaded";
import { Page } from "../widgets/Page";
import { Section } from "../widgets/Section";
import { PasswordDialog, refresh, showSecret, TokenDialog, UserDialog } from "./dialogs";

const openUser = (user?: User) => openDialog((close) => <UserDialog user={user} onClose={close} />);

function UserActions({ user }: { user: User }) {
  const { name } = user;
  const params = { path: { name } };

  async function link() {
    const { url } = await answer(api.POST("/api/users/{name}/links", { params }));
    showSecret(`Sign-in link for ${name}`, "It works once, within an hour.", url);
  }

  const remove = () =>
    confirm({
      title: `Remove ${name}`,
      action: "Remove",
      danger: true,
      text: "They are signed out, and their tokens stop working.",
      run: () => api.DELETE("/api/users/{name}", { params }).then(refresh),
    });
  return (
    <>
      <IconButton label={`Edit ${name}`} icon={Pencil} size={24} onClick={() => openUser(user)} />
      <IconButton label={`Sign-in link for ${name}`} icon={Link} size={24} onClick={() => perform({ run: link })} />
      <IconButton label={`Remove ${name}`} icon={Trash2} size={24} disabled={name === "admin"} onClick={remove} />
    </>
  );
}

const askToRevoke = ({ id, name }: Token) =>
  confirm({
    title: `Revoke ${name}`,
    action: "Revoke",
    danger: true,
    text: "Programs that use it are refused from now on.",
    run: () => api.DELETE("/api/tokens/{id}", { params: { path: { id } } }).then(refresh),
  });

const USERS: Column<User>[] = [
  text("Name", ({ name }) => name, "25%"),
  text("Role", ({ role }) => words(role), 110),
  text("Signs in with", ({ hasPassword }) => (hasPassword ? "A password or a link" : "A link")),
  { title: "", width: 104, numeric: true, cell: (user) => <UserActions user={user} /> },
];

const TOKENS: Column<Token>[] = [
  text("Name", ({ name }) => name, "25%"),
  text("Role", ({ role }) => words(role), 110),
  text("User", ({ user }) => user),
  { title: "Made", width: 180, cell: ({ created }) => moment(created) },
  { title: "Expires", width: 180, cell: ({ expires }) => (expires ? moment(expires) : "Never") },
  {
    title: "",
    width: 56,
    numeric: true,
    cell: (token) => (
      <IconButton label={`Revoke ${token.name}`} icon={Trash2} size={24} onClick={() => askToRevoke(token)} />
    ),
  },
];

const adding = (label: string, onClick: () => void) => (
  <Button variant="default" leftSection={<Plus size={14} />} onClick={onClick}>
    {label}
  </Button>
);

export default function AccessPage() {
  const isEditor = useCan("EDITOR");
  const users = useQuery({
    queryKey: ["access", "users"],
    queryFn: () => answer(api.GET("/api/users")),
    enabled: isEditor,
  });
  const tokens = useQuery({ queryKey: ["access", "tokens"], queryFn: () => answer(api.GET("/api/tokens")) });
  const password = (
    <Button variant="default" onClick={() => openDialog((close) => <PasswordDialog onClose={close} />)}>
      Change your password
    </Button>
  );
  return (
    <Page title="Access" actions={password}>
      <Stack gap="xl" maw={1000}>
        {isEditor && (
          <Section title="Users" action={adding("New user", () => openUser())}>
            <Box mx={-16}>
              <Loaded query={users}>
                {(rows) => <DataTable label="Users" columns={USERS} rows={rows} keyOf={({ name }) => name} />}
              </Loaded>
            </Box>
          </Section>
        )}
        <Section
          title="API tokens"
          action={adding("New token", () => openDialog((close) => <TokenDialog onClose={close} />))}
        >
          <Loaded query={tokens}>
            {(rows) =>
              rows.length === 0 ? (
                <Text c="dimmed">None yet. A token lets a program use the API in your name.</Text>
              ) : (
                <Box mx={-16}>
                  <DataTable label="API tokens" columns={TOKENS} rows={rows} keyOf={({ id }) => id} />
                </Box>
              )
            }
          </Loaded>
        </Section>
      </Stack>
    </Page>
  );
}
