package dev.millrace.cli;

import dev.millrace.server.access.UserEndpoints;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "sign-in",
        description = "Prints a link that signs a user in to a server's canvas, once, within an hour.")
final class SignInCommand extends ClientCommand {
    @Parameters(arity = "0..1", paramLabel = "USER", description = "Default: admin.")
    String user = "admin";

    @Override
    int run(ApiClient server, Terminal terminal) throws IOException, InterruptedException {
        String path = "/api/users/" + ApiClient.encode(user) + "/links";
        terminal.print(
                server.call("POST", path, null, UserEndpoints.SignInLink.class).url());
        return 0;
    }
}
