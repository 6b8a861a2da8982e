package dev.millrace.server.access;

import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Users, their roles and their passwords. */
public final class UserEndpoints implements Endpoints {
    /** @param hasPassword Without one, a user gets in only by a link. */
    record User(String name, Role role, boolean hasPassword) {}

    /** @param password At least 12 characters. */
    record NewUser(String name, Role role, @Nullable String password) {}

    /** What is left out stays as it is. A new password signs the user out everywhere else. */
    record UserChange(@Nullable Role role, @Nullable String password) {}

    /** A change of one's own password. */
    record PasswordChange(String current, String password) {}

    /** @param url Signs the user in, once, within an hour. */
    public record SignInLink(String url) {}

    private final Access access;
    private final Accounts accounts;
    private final Passwords passwords;

    UserEndpoints(Access access, Accounts accounts, Passwords passwords) {
        this.access = access;
        this.accounts = accounts;
        this.passwords = passwords;
    }

    @Override
    public void declare(Routes routes) {
        routes.get(
                "/api/users",
                Role.EDITOR,
                "Lists the users",
                User[].class,
                request -> accounts.users().stream().map(UserEndpoints::view).toArray(User[]::new));
        routes.post("/api/users", Role.EDITOR, "Adds a user", NewUser.class, User.class, this::add)
                .status(201);
        routes.put(
                "/api/users/{name}",
                Role.EDITOR,
                "Changes a user's role or password",
                UserChange.class,
                User.class,
                (request, change) -> change(request, request.path("name"), change));
        routes.delete("/api/users/{name}", Role.EDITOR, "Removes a user, with their sessions and tokens", this::remove);
        routes.post(
                        "/api/users/{name}/links",
                        Role.EDITOR,
                        "Makes a one-time sign-in link",
                        SignInLink.class,
                        this::link)
                .status(201);
        routes.put(
                "/api/session/password",
                Role.VIEWER,
                "Changes the caller's own password",
                PasswordChange.class,
                this::changeOwn);
    }

    private User add(Request request, NewUser user) throws IOException {
        User added = view(accounts.add(new Accounts.User(user.name(), user.role(), hash(user.password()))));
        request.audit("added the " + user.role() + " " + user.name());
        return added;
    }

    private User change(Request request, String name, UserChange change) throws IOException {
        User changed = view(accounts.change(name, change.role(), hash(change.password())));
        if (change.role() != null) request.audit("gave " + name + " the role " + change.role());
        if (change.password() != null) {
            access.signOutElsewhere(request, name);
            request.audit("set the password of " + name);
        }
        return changed;
    }

    private void changeOwn(Request request, PasswordChange change) throws IOException, InterruptedException {
        if (!passwords.isRight(request, request.user(), change.current()))
            throw Refusal.forbidden("The current password is wrong.");
        change(request, request.user(), new UserChange(null, change.password()));
    }

    private void remove(Request request) throws IOException {
        accounts.remove(request.path("name"));
        access.signOutEverywhere(request.path("name"));
    }

    private SignInLink link(Request request) {
        return new SignInLink(
                access.link(accounts.existing(request.path("name")).name()));
    }

    private @Nullable String hash(@Nullable String password) {
        return password == null ? null : passwords.hash(password);
    }

    private static User view(Accounts.User user) {
        return new User(user.name(), user.role(), user.passwordHash() != null);
    }
}
