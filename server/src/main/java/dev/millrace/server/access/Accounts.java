package dev.millrace.server.access;

import dev.millrace.server.http.Json;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The users and their API tokens, as the data folder keeps them. A change is durable before anyone sees it. */
final class Accounts {
    static final String ADMIN = "admin";

    private static final int FORMAT = 1;
    private static final int MAX_TOKENS = 100;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._@+-]{0,127}");

    record User(String name, Role role, @Nullable String passwordHash) {}

    record Token(
            String id,
            String name,
            String user,
            Role role,
            Instant created,
            @Nullable Instant expires,
            String hash) {}

    record Stored(int format, List<User> users, List<Token> tokens) {}

    private final Path file;
    private final @Nullable Shared<Stored> shared;
    private volatile Stored stored;

    /** @param cluster null for a server on its own. The file then only seeds a cluster that has no users yet */
    Accounts(Path file, Shared.@Nullable Maker cluster) throws IOException {
        this.file = file;
        this.stored = Files.exists(file)
                ? read(file)
                : new Stored(FORMAT, List.of(new User(ADMIN, Role.EDITOR, null)), List.of());
        this.shared = cluster == null ? null : cluster.share(Shared.Subject.USERS, Stored.class, stored);
    }

    List<User> users() {
        return current().users();
    }

    Optional<User> user(String name) {
        return users().stream().filter(user -> user.name().equals(name)).findFirst();
    }

    List<Token> tokens() {
        return current().tokens();
    }

    User add(User added) throws IOException {
        checkName(added.name());
        update(() -> {
            if (users().stream().anyMatch(user -> user.name().equalsIgnoreCase(added.name()))) {
                throw Refusal.conflict("There is already a user \"" + added.name() + "\".");
            }
            return new Stored(FORMAT, with(users(), added), tokens());
        });
        return added;
    }

    /** What is given as null stays as it is. */
    synchronized User change(String name, @Nullable Role role, @Nullable String passwordHash) throws IOException {
        update(() -> {
            User old = existing(name);
            var changed = new User(
                    name, role == null ? old.role() : role, passwordHash == null ? old.passwordHash() : passwordHash);
            if (changed.role() != Role.EDITOR) keepAdmin(name);
            return new Stored(
                    FORMAT,
                    users().stream()
                            .map(user -> user.equals(old) ? changed : user)
                            .toList(),
                    tokens());
        });
        return existing(name);
    }

    void remove(String name) throws IOException {
        keepAdmin(name);
        update(() -> new Stored(
                FORMAT,
                without(users(), existing(name)::equals),
                without(tokens(), token -> token.user().equals(name))));
    }

    void add(Token added) throws IOException {
        checkName(added.name());
        update(() -> {
            List<Token> owned = without(tokens(), token -> !token.user().equals(added.user()));
            if (owned.stream().anyMatch(token -> token.name().equals(added.name()))) {
                throw Refusal.conflict(
                        "You already have a token \"" + added.name() + "\". Revoke it, or choose another name.");
            }
            if (owned.size() >= MAX_TOKENS)
                throw Refusal.conflict("You have " + MAX_TOKENS + " tokens. Revoke one first.");
            existing(added.user());
            return new Stored(FORMAT, users(), with(tokens(), added));
        });
    }

    void revoke(Token token) throws IOException {
        update(() -> new Stored(FORMAT, users(), without(tokens(), token::equals)));
    }

    User existing(String name) {
        return user(name).orElseThrow(() -> Refusal.notFound("There is no user \"" + name + "\"."));
    }

    private Stored current() {
        return shared == null ? stored : shared.get();
    }

    /** In a cluster the change is made again if another node's came first. */
    private synchronized void update(Supplier<Stored> change) throws IOException {
        if (shared != null) {
            shared.update(latest -> change.get());
            return;
        }
        Stored next = change.get();
        PrivateFiles.replace(file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(next));
        stored = next;
    }

    private static Stored read(Path file) throws IOException {
        try {
            JsonNode tree = Json.MAPPER.readTree(Files.readAllBytes(file));
            if (tree.path("format").asInt(FORMAT) == FORMAT)
                return Json.MAPPER.readerFor(Stored.class).readValue(tree.toString());
        } catch (JacksonException e) {
            throw new IOException(
                    file + " is damaged. Restore it, or delete it to start with no users but " + ADMIN + ".", e);
        }
        throw new IOException(
                file + " has a format that this Millrace cannot read. Use the release that wrote it, or a later one.");
    }

    private static void keepAdmin(String name) {
        if (name.equals(ADMIN))
            throw Refusal.conflict("\"" + ADMIN + "\" is always an editor, so that someone can always get in.");
    }

    private static void checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw Refusal.badRequest(
                    "A name starts with a letter or a digit, and has up to 128 letters, digits and . _ @ + -.");
        }
    }

    private static <T> List<T> with(List<T> list, T added) {
        return Stream.concat(list.stream(), Stream.of(added)).toList();
    }

    private static <T> List<T> without(List<T> list, Predicate<T> removed) {
        return list.stream().filter(removed.negate()).toList();
    }
}
