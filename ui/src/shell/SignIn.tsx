import { Button, PasswordInput, Stack, Text, TextInput, Title } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { signIn } from "../state/session";
import { Notice } from "../widgets/Notice";
import { Prose } from "../widgets/Prose";
import logo from "./logo.svg";
import classes from "./shell.module.css";

export function SignIn() {
  const [user, setUser] = useInputState("");
  const [password, setPassword] = useInputState("");
  const attempt = useMutation({ mutationFn: () => signIn({ user, password }) });
  return (
    <main className={classes.signIn}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          attempt.mutate();
        }}
      >
        <Stack gap="md">
          <img src={logo} alt="" width={40} height={40} />
          <Title order={1}>Sign in to Millrace</Title>
          <TextInput size="sm" label="User" autoComplete="username" autoFocus value={user} onChange={setUser} />
          <PasswordInput
            size="sm"
            label="Password"
            autoComplete="current-password"
            value={password}
            onChange={setPassword}
          />
          {attempt.error && <Notice tone="bad">{attempt.error.message}</Notice>}
          <Button size="sm" type="submit" loading={attempt.isPending}>
            Sign in
          </Button>
          <Text size="xs" c="dimmed">
            <Prose>
              No password yet? Open the link that `millrace serve` printed, or get a new one from `millrace sign-in`.
            </Prose>
          </Text>
        </Stack>
      </form>
    </main>
  );
}
