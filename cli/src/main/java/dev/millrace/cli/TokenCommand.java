package dev.millrace.cli;

import dev.millrace.server.access.TokenEndpoints;
import dev.millrace.server.http.Role;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "token", description = "Makes an API token for a server, and prints it. It cannot be shown again.")
final class TokenCommand extends ClientCommand {
    @Parameters(paramLabel = "NAME", description = "What it is for, as the audit log will say.")
    String name = "";

    @Option(names = "--role", paramLabel = "ROLE", description = "viewer (default), operator or editor.")
    Role role = Role.VIEWER;

    @Override
    int run(ApiClient server, Terminal terminal) throws IOException, InterruptedException {
        var wanted = new TokenEndpoints.NewToken(name, role, null);
        terminal.print(server.call("POST", "/api/tokens", wanted, TokenEndpoints.IssuedToken.class)
                .secret());
        return 0;
    }
}
