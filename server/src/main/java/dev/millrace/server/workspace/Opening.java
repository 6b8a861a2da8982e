package dev.millrace.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.read.FlowBytes;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.flow.yaml.YamlWriter;
import dev.millrace.server.access.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds out which flow a server is to run, and what the data folder remembers of it. Only {@link #save} writes. */
final class Opening {
    private static final String COPY = "flow.yaml";
    static final Flow EMPTY =
            Flow.of((Group) Group.of("root").with(Header.named("root").withName("Flow")));

    private final Path folder;
    private final Catalog catalog;
    private final SecretBox box;
    private final FlowStore store;
    private final @Nullable StoredState state;
    private final boolean isKnown;
    private final boolean isBlank;
    private final boolean isCopyNew;
    private final YamlFile yaml;
    private final Version version;
    private final List<String> notes = new ArrayList<>();

    /**
     * @param given null for the flow that the folder last ran, or else an empty one
     * @param folder in the data folder
     * @param key for secrets, from the environment
     */
    Opening(@Nullable Path given, Path folder, Catalog catalog, @Nullable String key) throws IOException {
        this.folder = folder;
        this.catalog = catalog;
        this.box = new SecretBox(folder.resolve("secret.key"), key);
        StoredState last = StoredState.read(folder.resolve(FlowStore.STATE));
        StoredState.Source lastSource = last == null ? null : last.source();
        byte[] content = given == null ? null : FlowBytes.read(given, new Location(given.toString(), 0));
        StoredState.Source source = given == null ? lastSource : sourceOf(given, requireNonNull(content));
        boolean inPlace = source != null && source.importedHash() == null;
        Path file = inPlace
                ? Objects.requireNonNullElse(
                        given, Path.of(requireNonNull(source).path()))
                : folder.resolve(COPY);
        this.store = new FlowStore(folder, file, source, box);
        this.state = store.recover(last);
        this.isBlank = given == null && state == null;
        this.isCopyNew = !inPlace && (Files.notExists(file) || !Objects.equals(hashOf(source), hashOf(lastSource)));

        var remembered = new Version(
                EMPTY,
                box.open(state == null ? null : state.secrets()),
                state == null ? Set.of() : Set.copyOf(state.disabledServices()),
                "");
        var writer = new YamlWriter(catalog);
        Version read;
        if (isCopyNew) {
            read = remembered.followedBy(imported(given, content, source), catalog);
            yaml = YamlFile.of(file, writer.writeKeepingIds(read.flow()).text());
        } else {
            FlowStore.Read found = store.read();
            store.accept(found.hash());
            read = remembered.followedBy(found.yaml().flow(), catalog);
            yaml = writer.saveOver(found.yaml(), read.flow()).file();
            if (!read.secrets().values().isEmpty()
                    && !yaml.text().equals(found.yaml().text()))
                notes.add(
                        file
                                + " has secrets in plain text. They are not shown, and the first edit moves them to the data folder.");
        }
        this.version = read.withText(yaml.text());
        this.isKnown = state != null
                && (Objects.equals(pathOf(source), pathOf(lastSource))
                        || state.name().equals(read.flow().root().name()));
    }

    /** Whether it has neither been given a flow, nor found one. */
    boolean isBlank() {
        return isBlank;
    }

    FlowStore store() {
        return store;
    }

    YamlFile yaml() {
        return yaml;
    }

    Version version() {
        return version;
    }

    /** What the user should know, as sentences. */
    List<String> notes() {
        return notes;
    }

    long revision() {
        if (state == null) return 1;
        return state.textHash().equals(store.accepted()) ? state.revision() : state.revision() + 1;
    }

    /** What ran before; for a flow that is given for the first time, all. */
    Set<String> running(Steps steps) {
        if (!isKnown) return steps.all();
        return steps.goingOn(Set.copyOf(requireNonNull(state).running()), id -> false);
    }

    /** An edit that the last process did not finish. */
    record Unfinished(YamlFile yaml, Version version) {}

    Optional<Unfinished> unfinished() throws IOException {
        FlowStore.Interrupted edit =
                state == null || isCopyNew ? null : store.interrupted(state).orElse(null);
        if (edit == null) return Optional.empty();
        var staged = new Version(
                EMPTY, box.open(edit.state().secrets()), Set.copyOf(edit.state().disabledServices()), "");
        return Optional.of(
                new Unfinished(edit.file(), staged.followedBy(edit.file().flow(), catalog)));
    }

    /** Call it only once the data folder is locked. */
    void save(Snapshot first) throws IOException {
        PrivateFiles.folder(folder);
        if (isCopyNew) {
            Path copy = store.path();
            if (Files.exists(copy)) {
                Path kept = copy.resolveSibling("flow-before-" + first.revision() + ".yaml");
                Files.copy(copy, kept, StandardCopyOption.REPLACE_EXISTING);
                notes.add("The flow that the data folder had before is kept in " + kept + ".");
            }
            byte[] content = first.text().getBytes(UTF_8);
            PrivateFiles.replace(copy, content);
            store.accept(SharedFile.hash(content));
        }
        store.remember(first);
    }

    private Flow imported(@Nullable Path given, byte @Nullable [] content, StoredState.@Nullable Source source) {
        if (source == null) return EMPTY;
        Flow flow = given == null || content == null
                ? FlowReader.read(Path.of(source.path()))
                : FlowReader.read(given.toString(), content);
        notes.add(source.path() + " has been imported, and is left as it is. Edits are saved in " + store.path() + ".");
        return flow;
    }

    private static StoredState.Source sourceOf(Path file, byte[] content) {
        return new StoredState.Source(
                file.toAbsolutePath().normalize().toString(),
                FlowReader.isYaml(file.toString(), content) ? null : SharedFile.hash(content));
    }

    private static @Nullable String hashOf(StoredState.@Nullable Source source) {
        return source == null ? null : source.importedHash();
    }

    private static @Nullable String pathOf(StoredState.@Nullable Source source) {
        return source == null ? null : source.path();
    }
}
