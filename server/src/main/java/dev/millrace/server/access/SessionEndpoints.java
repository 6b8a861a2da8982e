package dev.millrace.server.access;

import dev.millrace.server.http.Caller;
import dev.millrace.server.http.Download;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.http.Site;
import java.io.IOException;
import java.util.Optional;

/** Signing in and out in a browser. */
final class SessionEndpoints implements Endpoints {
    static final String LINK_PATH = "/sign-in";

    /** What a person signs in with. */
    record SignIn(String user, String password) {}

    /** Who is signed in. */
    record Session(String user, Role role) {}

    private final Access access;
    private final Site site;

    SessionEndpoints(Access access, Site site) {
        this.access = access;
        this.site = site;
    }

    @Override
    public void declare(Routes routes) {
        routes.open(
                "POST",
                "/api/session",
                "Signs in, and sets the session's cookie",
                SignIn.class,
                Session.class,
                this::signIn);
        routes.get(
                "/api/session",
                Role.VIEWER,
                "Says who is calling",
                Session.class,
                request -> session(request.caller()));
        routes.delete("/api/session", Role.VIEWER, "Signs out", this::signOut);
        routes.open(
                        "GET",
                        LINK_PATH,
                        "Signs in with a one-time link, and opens the canvas",
                        Download.class,
                        this::follow)
                .status(303);
    }

    private Session signIn(Request request, SignIn given) throws IOException, InterruptedException {
        String session = access.signIn(request, given.user(), given.password());
        request.answerHeader("Set-Cookie", site.cookie(session));
        return session(access.identify(session).orElseThrow());
    }

    private Download follow(Request request) throws IOException {
        Optional<String> session = access.redeem(request, request.query("code").orElse(""));
        session.ifPresent(secret -> request.answerHeader("Set-Cookie", site.cookie(secret)));
        // Whoever clicks a link twice is signed in already, and goes on to the canvas.
        if (session.isEmpty() && !request.isSignedIn()) {
            throw new Refusal(
                    401, "This link has been used, or is over an hour old. Run millrace sign-in for a new one.");
        }
        request.answerHeader("Location", "./");
        return Download.text("You are signed in.\n");
    }

    private void signOut(Request request) {
        access.signOut(request);
        request.answerHeader("Set-Cookie", site.cookie(""));
    }

    private static Session session(Caller caller) {
        return new Session(caller.user(), caller.role());
    }
}
