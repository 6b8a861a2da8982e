package dev.millrace.api.index;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.setting.Component;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Collection;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.StandardLocation;

/**
 * Runs in the compiler. Lists a jar's components, so that none has to be loaded until a flow names it, and saves the
 * comments that document them.
 */
@SupportedAnnotationTypes({"dev.millrace.api.setting.*", "dev.millrace.api.index.KeepComments"})
public final class ComponentIndexer extends AbstractProcessor {
    /** A line per component: its class, its NiFi type and its former types, with tabs between. */
    public static final String INDEX = "META-INF/millrace/components.tsv";

    /** Comments as properties, under {@code Class} or {@code Class#field}, with binary class names. */
    public static final String COMMENTS = "META-INF/millrace/comments.properties";

    private final Set<String> index = new TreeSet<>();
    private final Properties comments = new Properties();

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (TypeElement annotation : annotations) {
            round.getElementsAnnotatedWith(annotation).forEach(this::note);
        }
        if (!round.getElementsAnnotatedWith(KeepComments.class).isEmpty()) noteTypes(round.getRootElements());
        if (round.processingOver() && !comments.isEmpty()) {
            try (Writer indexFile = create(INDEX);
                    Writer commentFile = create(COMMENTS)) {
                for (String line : index) indexFile.write(line + "\n");
                var stored = new StringWriter();
                comments.store(stored, null);
                // The first line is the date, which would make every build differ.
                commentFile.write(stored.toString().split("\\R", 2)[1]);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return false;
    }

    private void noteTypes(Collection<? extends Element> elements) {
        for (TypeElement type : ElementFilter.typesIn(elements)) {
            if (type.getKind() != ElementKind.CLASS) note(type);
            noteTypes(type.getEnclosedElements());
        }
    }

    private void note(Element element) {
        Component component = element.getAnnotation(Component.class);
        if (component != null) {
            index.add(String.join("\t", name(element), component.nifi(), String.join("\t", component.formerly())));
        }
        boolean isParameter = element.getKind() == ElementKind.RECORD_COMPONENT;
        Element documented = isParameter ? requireNonNull(element.getEnclosingElement()) : element;
        String comment = processingEnv.getElementUtils().getDocComment(documented);
        comments.put(name(documented), comment == null ? "" : comment.strip());
    }

    private String name(Element element) {
        return element instanceof TypeElement type
                ? processingEnv.getElementUtils().getBinaryName(type).toString()
                : name(requireNonNull(element.getEnclosingElement())) + "#" + element.getSimpleName();
    }

    private Writer create(String path) throws IOException {
        return processingEnv
                .getFiler()
                .createResource(StandardLocation.CLASS_OUTPUT, "", path)
                .openWriter();
    }
}
