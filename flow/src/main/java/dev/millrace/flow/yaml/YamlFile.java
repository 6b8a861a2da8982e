package dev.millrace.flow.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.model.Flow;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The text of a flow's file with what it says, kept so that saving over it need not read it again. */
public final class YamlFile {
    private final Path path;
    private final String text;
    private final YamlText source;
    private final Yaml tree;
    private final Flow flow;
    private final Habits habits;

    /** What it says, in the writer's words; known once a flow has been saved as this text. */
    private volatile Doc.@Nullable Fields said;

    private YamlFile(Path path, String text) {
        var reader = new YamlReader(path);
        this.path = path;
        this.text = text;
        this.source = YamlText.withLastLineEnded(path.toString(), text);
        this.tree = reader.parse(source);
        this.flow = reader.flow(tree);
        this.habits = reader.habits();
    }

    /**
     * @param path where the content is or will be; only what it includes is read
     * @throws UnreadableFlowException if it is no flow in YAML
     */
    public static YamlFile of(Path path, byte[] content) {
        return new YamlFile(
                path, YamlText.decode(path.toString(), content, new Budget()).text());
    }

    /** As the other {@code of}, with the same limit of size. */
    public static YamlFile of(Path path, String text) {
        return of(path, text.getBytes(UTF_8));
    }

    public Path path() {
        return path;
    }

    public String text() {
        return text;
    }

    public Flow flow() {
        return flow;
    }

    /** @param wording the habits to go by, unless it is known already */
    Doc.Fields said(Habits wording) {
        Doc.Fields known = said;
        return known != null ? known : GroupWriter.document(flow, wording);
    }

    /** Notes what it has been found to say. */
    YamlFile saying(Doc.Fields document) {
        said = document;
        return this;
    }

    YamlText source() {
        return source;
    }

    Yaml tree() {
        return tree;
    }

    Habits habits() {
        return habits;
    }
}
