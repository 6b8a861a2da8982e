package dev.millrace.server.access;

import dev.millrace.server.http.Caller;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Guard;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Who may come in, and the record of what they did. Roles are looked up at every call, so a change holds at once. */
public final class Access implements Guard, AutoCloseable {
    private static final Duration SESSION_LIFE = Duration.ofHours(12);
    private static final Duration LINK_LIFE = Duration.ofHours(1);
    private static final String SIGN_IN = "sign in";
    private static final String TERMINAL = "(terminal)";

    private final Site site;
    private final Clock clock;
    private final Accounts accounts;
    private final Passwords passwords;
    private final Passes sessions;
    private final Passes links;
    private final AuditLog log;
    private final String terminalToken = Credentials.random();
    private final String terminalDigest = Credentials.digest(terminalToken);

    /** @param hashRounds the cost of a new password's hash */
    public Access(Path dataFolder, Site site, Clock clock, int hashRounds) throws IOException {
        this(dataFolder, site, clock, hashRounds, null);
    }

    /** @param cluster shares users, tokens, sessions and links with other nodes; null for a server on its own */
    public Access(Path dataFolder, Site site, Clock clock, int hashRounds, Shared.@Nullable Maker cluster)
            throws IOException {
        this.site = site;
        this.clock = clock;
        this.accounts = new Accounts(dataFolder.resolve("users.json"), cluster);
        this.passwords = new Passwords(accounts, clock, hashRounds);
        this.sessions = new Passes(clock, SESSION_LIFE, cluster, Shared.Subject.SESSIONS);
        this.links = new Passes(clock, LINK_LIFE, cluster, Shared.Subject.LINKS);
        this.log = new AuditLog(dataFolder.resolve("audit"));
    }

    public List<Endpoints> endpoints() {
        return List.of(
                new SessionEndpoints(this, site),
                new UserEndpoints(this, accounts, passwords),
                new TokenEndpoints(accounts, clock),
                new AuditEndpoints(log));
    }

    public void setAdminPassword(String password, Consumer<String> errors) {
        passwords.setAdminPassword(password, errors);
    }

    /** Stands for admin while this process lives. It is for the commands of whoever can read the data folder. */
    public String terminalToken() {
        return terminalToken;
    }

    /** A link that signs admin in, once. */
    public String adminLink() {
        return link(Accounts.ADMIN);
    }

    /**
     * Turns a name and a password into a session, which serves as a cookie or as a bearer token for 12 hours.
     *
     * @throws Refusal if they are wrong, or too many have been
     */
    public String signIn(Request request, String user, String password) throws IOException, InterruptedException {
        boolean isRight = passwords.isRight(request, user, password);
        // An unknown name may be a password typed into the wrong field.
        String known = accounts.user(user).isPresent() ? user : "";
        log.add(new AuditEntry(
                clock.instant(), known, null, request.address(), SIGN_IN, isRight ? 200 : 401, "with a password"));
        if (!isRight) throw new Refusal(401, "The user name or the password is wrong.");
        return sessions.issue(user);
    }

    /** Ends the caller's session. An API token stays as it is. */
    public void signOut(Request request) {
        sessions.take(request.caller().credential());
    }

    @Override
    public Optional<Caller> identify(String credential) {
        String digest = Credentials.digest(credential);
        if (digest.equals(terminalDigest))
            return Optional.of(new Caller(Accounts.ADMIN, Role.EDITOR, TERMINAL, credential));
        Optional<Accounts.User> signedIn = sessions.holder(credential).flatMap(accounts::user);
        if (signedIn.isPresent()) return signedIn.map(user -> new Caller(user.name(), user.role(), null, credential));
        return accounts.tokens().stream()
                .filter(token -> token.hash().equals(digest))
                .filter(token -> token.expires() == null || clock.instant().isBefore(token.expires()))
                .findFirst()
                .flatMap(token -> accounts.user(token.user())
                        .map(owner -> new Caller(
                                owner.name(),
                                owner.role().includes(token.role()) ? token.role() : owner.role(),
                                token.name(),
                                credential)));
    }

    @Override
    public void audit(Caller caller, String address, String action, int status, @Nullable String detail)
            throws IOException {
        log.add(new AuditEntry(clock.instant(), caller.user(), caller.token(), address, action, status, detail));
    }

    @Override
    public void close() {
        passwords.awaitQuiet();
    }

    String link(String user) {
        return site.url() + SessionEndpoints.LINK_PATH + "?code=" + links.issue(user);
    }

    /** The session that a link's code gives, unless it is spent. */
    Optional<String> redeem(Request request, String code) throws IOException {
        Optional<String> user = links.take(code);
        if (user.isPresent())
            log.add(new AuditEntry(clock.instant(), user.get(), null, request.address(), SIGN_IN, 200, "with a link"));
        return user.map(sessions::issue);
    }

    /** Ends a user's sessions and links, but for the session that asks. */
    void signOutElsewhere(Request request, String user) {
        sessions.endOthers(user, request.caller().credential());
        links.endOthers(user, "");
    }

    void signOutEverywhere(String user) {
        sessions.endOthers(user, "");
        links.endOthers(user, "");
    }
}
