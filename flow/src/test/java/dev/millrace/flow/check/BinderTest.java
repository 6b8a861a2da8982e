package dev.millrace.flow.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Condition;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Route;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.setting.AnnotationData;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import dev.millrace.flow.Samples;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.plan.Plan;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinderTest {
    enum Mode {
        @Choice(value = "fast-mode", label = "Fast", formerly = "quick")
        FAST,
        @Choice("safe-mode")
        SAFE
    }

    record Version(int major) {
        public static Version parse(String text) {
            if (!text.matches("v\\d")) throw new IllegalArgumentException("write a version as v1.");
            return new Version(text.charAt(1) - '0');
        }
    }

    record Types(
            @Property("Text") @Nullable String text,
            @Property("Flag") @Default("false") boolean flag,

            @Property(value = "Count", nifi23 = "count-23", formerly = "count-1", min = 1, max = 99) @Default("5")
            int count,

            @Property("Big") @Nullable Long big,
            @Property("Ratio") @Nullable Double ratio,
            @Property("Wait") @Nullable Duration waiting,
            @Property("Size") @Nullable DataSize size,
            @Property("Filter") @Nullable Pattern filter,
            @Property("Charset") @Nullable Charset charset,
            @Property("Folder") @Nullable Path folder,
            @Property("Route") @Nullable Route route,
            @Property("Field") @Nullable RecordPath field,
            @Property("Mode") @Default("SAFE") Mode mode,
            @Property("Version") @Nullable Version version,

            @Property(value = "Home", environment = true) @Nullable
            String home,

            @Property(value = "Limit", min = 0) @Default("${limit}")
            Expression<Integer> limit,

            @Property("Target") @Nullable Expression<RecordPath> target,
            @Property("Test") @Nullable Condition test,
            @AnnotationData @Nullable Version advanced) {}

    record Typed(Types settings) implements Samples.Lone {}

    @NoEffect(
            value = {"Buffer", "buffer"},
            because = "Buffers size themselves.")
    record Login(
            @Property("Sign In") @Default("false") boolean signIn,

            @Property("Mode") @Default("FAST") @When(property = "Sign In", is = "true")
            Mode mode,

            @Property("User") @When(property = "Mode", is = "SAFE", required = true) @Nullable
            String user,

            @Property("Tries") @Default("3") @When(property = "User")
            int tries) {}

    @Unsupported(value = "Kerberos", unless = "none", advice = "Use a password.")
    record Layers(
            @Include Login login,
            @Property("Host") String host,
            @Dynamic SequencedMap<Route, Condition> rules) {}

    record Layered(Layers settings) implements Samples.Lone {
        Layered {
            if (settings.host().equals("nowhere")) throw new SettingException("Host", "that is no host. Name one.");
        }
    }

    private static final Planner BINDING =
            new Planner(Samples.CATALOG.with(Typed.class, Layered.class), Clock.systemUTC());

    private static Review review(String type, String... properties) {
        ProcessorSpec spec = ProcessorSpec.of("Step", type);
        for (int i = 0; i < properties.length; i += 2) spec = spec.with(properties[i], properties[i + 1]);
        return review(spec);
    }

    private static Review review(ProcessorSpec spec) {
        return BINDING.review(Flow.of(Group.of("Flow", spec).withVariable("site", "north")));
    }

    private static Types types(String... properties) {
        return ((Typed) review("Typed", properties)
                        .planOrThrow()
                        .nodes()
                        .getFirst()
                        .step())
                .settings();
    }

    private static Layers layers(String... properties) {
        return ((Layered) review("Layered", properties)
                        .planOrThrow()
                        .nodes()
                        .getFirst()
                        .step())
                .settings();
    }

    private static List<String> problems(String type, String... properties) {
        return review(type, properties).problems().stream()
                .map(problem -> problem.property() + ": " + problem.message())
                .toList();
    }

    private static FlowFile file(String name, String value) {
        return FlowFile.create(Bytes.EMPTY, 0).with(name, value);
    }

    @Test
    void convertsEveryPlainType() {
        Types bound = types(
                "Text",
                " a ${b} ",
                "Flag",
                "TRUE",
                "Count",
                " 7 ",
                "Big",
                "9007199254740993",
                "Ratio",
                "0.25",
                "Size",
                "2 kb",
                "Filter",
                "a+",
                "Charset",
                "latin1",
                "Folder",
                "in/new",
                "Route",
                "big",
                "Field",
                "/a/b",
                "Version",
                "v2");

        assertThat(bound.text()).isEqualTo(" a ${b} ");
        assertThat(List.of(bound.flag(), bound.count(), bound.big(), bound.ratio()))
                .isEqualTo(List.of(true, 7, 9007199254740993L, 0.25));
        assertThat(bound.size().bytes()).isEqualTo(2048);
        assertThat(bound.filter().pattern()).isEqualTo("a+");
        assertThat(bound.charset()).isEqualTo(StandardCharsets.ISO_8859_1);
        assertThat(bound.folder()).isEqualTo(Path.of("in", "new"));
        assertThat(bound.route()).isEqualTo(new Route("big"));
        assertThat(bound.field().text()).isEqualTo("/a/b");
        assertThat(bound.version()).isEqualTo(new Version(2));
    }

    @Test
    void givesUnsetAndNullPropertiesTheirDefaults() {
        Types bound = types("Count", null, "Gone In This Release", null);

        assertThat(bound.count()).isEqualTo(5);
        assertThat(bound.mode()).isEqualTo(Mode.SAFE);
        assertThat(bound.text()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "0 sec,PT0S",
        "250ms,PT0.25S",
        "1.5 Hours,PT1H30M",
        "10 mins,PT10M",
        "2 wks,PT336H",
        "7 nanos,PT0.000000007S",
        "1d,PT24H"
    })
    void readsDurationsAsNifiSpellsThem(String text, Duration expected) {
        assertThat(types("Wait", text).waiting()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fast-mode", "Fast", "quick", "FAST-MODE"})
    void takesAChoiceByValueLabelOrFormerValue(String text) {
        assertThat(types("Mode", text).mode()).isEqualTo(Mode.FAST);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Flag    | yes       | "yes" is neither true nor false.
            Count   | 1,000     | "1,000" is not a whole number
            Count   | 0         | "0" is too small. The least is 1.
            Count   | 100       | "100" is too large. The most is 99.
            Ratio   | NaN       | "NaN" is not a number.
            Wait    | 30        | "30" is not a length of time. Write a number and a unit
            Wait    | -1 sec    | "-1 sec" is not a length of time.
            Size    | 10 Mbit   | "10 Mbit" is not a size.
            Filter  | *.csv     | this is not a regular expression: Dangling meta character
            Charset | UTF-9     | "UTF-9" is not a known character set.
            Folder  | ' '       | the path is empty.
            Mode    | fats-mode | "fats-mode" is not one of the choices. Did you mean "fast-mode"?
            Mode    | other     | Use one of "fast-mode", "safe-mode".
            Version | 2         | write a version as v1.
            Limit   | -1        | "-1" is too small.
            Limit   | ${a:nope()} | nope
            Target  | /a[       | column
            Cuont   | 1         | there is no such property. Did you mean "Count"?
            """)
    void refusesWhatDoesNotFitTheType(String property, String value, String message) {
        assertThat(problems("Typed", property, value))
                .singleElement()
                .asString()
                .startsWith(property + ": ")
                .contains(message);
    }

    @Test
    void readsOldKeysButRefusesTwoThatDisagree() {
        assertThat(types("count-23", "8").count()).isEqualTo(8);
        assertThat(types("Count", null, "count-1", "9").count()).isEqualTo(9);
        assertThat(problems("Typed", "Count", "1", "count-1", "2"))
                .containsExactly(
                        "Count: it is also set, to something else, under its older name \"count-1\". Remove one of the two.");
    }

    @Test
    void evaluatesExpressionsAtLoadOrForEachFlowFile() {
        Types bound = types("Home", "/srv/${site}", "Target", "/${kind}/id", "Test", "${total:gt(5)}");

        assertThat(bound.home()).isEqualTo("/srv/north");
        assertThat(bound.target().evaluate(file("kind", "card")).text()).isEqualTo("/card/id");
        assertThat(bound.test().test(file("total", "6"))).isTrue();
        assertThat(bound.limit().evaluate(file("limit", "12"))).isEqualTo(12);
        assertThatThrownBy(() -> bound.limit().evaluate(file("limit", "-2")))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining("The least is 0.");
    }

    @Test
    void parsesAnnotationData() {
        ProcessorSpec spec = ProcessorSpec.of("Step", "Typed");
        Plan plan =
                review(spec.with(spec.configuration().withAnnotationData("v3"))).planOrThrow();

        assertThat(((Typed) plan.nodes().getFirst().step()).settings().advanced())
                .isEqualTo(new Version(3));
        assertThat(review(spec.with(spec.configuration().withAnnotationData("?")))
                        .errors())
                .singleElement()
                .hasToString("Flow / Step (Typed), property \"Advanced\": write a version as v1.");
    }

    @Test
    void leavesInactiveSettingsUnreadDownTheWholeChain() {
        Login login = layers("Host", "h", "Mode", "safe-mode", "User", "#{missing}", "Tries", "many")
                .login();

        assertThat(login).isEqualTo(new Login(false, Mode.FAST, null, 3));
    }

    @Test
    void readsAndRequiresActiveSettings() {
        assertThat(layers("Host", "h", "Sign In", "true", "Mode", "safe-mode", "User", "etl", "Tries", "9")
                        .login())
                .isEqualTo(new Login(true, Mode.SAFE, "etl", 9));
        assertThat(problems("Layered", "Sign In", "true", "Mode", "safe-mode"))
                .containsExactly(
                        "User: it is required when \"Mode\" is \"safe-mode\". Give it a value.",
                        "Host: it is required. Give it a value.");
    }

    @Test
    void collectsDynamicPropertiesInOrder() {
        Layers bound = layers(
                "zed",
                "${a:isNull()}",
                "Host",
                "h",
                "buffer",
                "any",
                "Kerberos",
                "NONE",
                "abe",
                "${b:isNull()}",
                "gone",
                null);

        assertThat(bound.rules().sequencedKeySet()).containsExactly(new Route("zed"), new Route("abe"));
    }

    @Test
    void warnsOfADynamicPropertyThatLooksLikeATypo() {
        assertThat(problems("Layered", "Host", "h", "sign-in", "${a:isNull()}"))
                .containsExactly(
                        "sign-in: the component does not declare it, so it is taken as a dynamic property. Did you mean \"Sign In\"?");
    }

    @Test
    void refusesUnsupportedPropertiesAndPassesOnTheComponentsOwnObjection() {
        assertThat(problems("Layered", "Host", "nowhere", "Kerberos", "keytab"))
                .containsExactly(
                        "Kerberos: Millrace does not support it. Use a password.", "Host: that is no host. Name one.");
    }

    @Test
    void reportsAComponentThatBreaksTheRules() {
        record Bare(String unmarked) {}
        record Faulty(Bare settings) implements Samples.Lone {}
        var planner = new Planner(Samples.CATALOG.with(Faulty.class), Clock.systemUTC());

        assertThatThrownBy(() ->
                        planner.plan(Flow.of(Group.of("Flow", ProcessorSpec.of("Step", Faulty.class.getName())))))
                .hasMessageContaining("the component itself is faulty")
                .hasMessageContaining("Bare.unmarked needs @Property");
    }
}
