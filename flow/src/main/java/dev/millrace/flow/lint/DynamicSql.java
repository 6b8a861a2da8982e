package dev.millrace.flow.lint;

import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.plan.ConnectionPlan;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Statements that data from outside the flow can rewrite. */
final class DynamicSql {
    private static final Pattern OUTSIDE = Pattern.compile(
            "(Listen|Consume)\\w+|HandleHttpRequest|InvokeHTTP|TailFile|(Get|Fetch)(HTTP|File|S?FTP|SQS|S3Object|GCSObject|HDFS)");
    private static final Pattern RUNS_CONTENT = Pattern.compile("ExecuteSQL(Record)?|PutSQL|(Select|Put)\\w+QL");
    private static final Pattern STATEMENT_KEY =
            Pattern.compile("(?i).*(sql.*(query|statement)|select.query|hive-query|where.clause)|sql");
    private static final Pattern SETS_ATTRIBUTES = Pattern.compile("UpdateAttribute|GenerateFlowFile");
    /** An expression's subject, and as much of the rest as shows whether it ends as a number. */
    private static final Pattern EXPRESSION =
            Pattern.compile("\\$\\{\\s*['\"]?([^:{}'\"(]+)['\"]?\\s*(\\(?)([^{}]*)}?");

    private static final Pattern NUMERIC =
            Pattern.compile(":\\s*(toNumber|toDecimal|length|plus|minus|multiply|divide|mod)\\([^()]*\\)\\s*$");
    private static final Pattern CAPTURE = Pattern.compile("\\$\\d");

    private final Graph graph;
    /** The variables, and the attributes that the flow itself sets to fixed text. */
    private final Set<String> ownNames = new HashSet<>(Set.of(FlowFile.UUID_ATTRIBUTE));

    DynamicSql(Graph graph, Flow flow) {
        this.graph = graph;
        addVariables(flow.root());
        var computed = new HashSet<String>();
        for (Box box : graph.boxes()) {
            if (!box.is(SETS_ATTRIBUTES)) continue;
            box.spec()
                    .configuration()
                    .properties()
                    .forEach((key, value) ->
                            (insertsData(String.valueOf(value.text()), true) ? computed : ownNames).add(key));
        }
        ownNames.removeAll(computed);
    }

    void check() {
        var seen = new HashSet<String>();
        for (Box source : graph.boxes()) {
            if (!source.is(OUTSIDE)) continue;
            Predicate<ConnectionPlan> firstArrival = connection -> {
                boolean first = seen.add(connection.toId());
                if (first) graph.box(connection.toId()).ifPresent(box -> check(box, source));
                return first;
            };
            graph.forward(graph.topology().leaving(source.node()), firstArrival);
        }
    }

    private void check(Box box, Box source) {
        boolean hasStatement = false;
        for (var entry : box.spec().configuration().properties().entrySet()) {
            String text = entry.getValue().text();
            if (text == null || text.isBlank() || !isStatement(box, entry.getKey(), text)) continue;
            hasStatement = true;
            // Millrace keeps an expression inside a quoted literal from ending it.
            if (insertsData(text, false)) {
                graph.report(
                        Rule.DYNAMIC_SQL,
                        box,
                        entry.getKey(),
                        "an expression outside quotes puts an attribute into the SQL, and the data comes from "
                                + source);
            }
        }
        if (hasStatement || !box.is(RUNS_CONTENT)) return;
        graph.producers(graph.topology().entering(box.node())).stream()
                .filter(producer -> producer.is(OUTSIDE) || writesStatementFromData(producer))
                .findFirst()
                .ifPresent(producer -> graph.report(
                        Rule.DYNAMIC_SQL,
                        box,
                        null,
                        producer.is(OUTSIDE)
                                ? "it runs the content from " + producer + " as SQL"
                                : "it runs SQL that " + producer + " builds from the data of " + source));
    }

    private static boolean isStatement(Box box, String key, String text) {
        if (box.type().equals("QueryRecord")) return text.stripLeading().regionMatches(true, 0, "select", 0, 6);
        return (box.is(RUNS_CONTENT) || box.type().equals("GenerateTableFetch"))
                && STATEMENT_KEY.matcher(key).matches();
    }

    private boolean writesStatementFromData(Box box) {
        return box.type().equals("ReplaceText")
                && box.property("Replacement Value")
                        .filter(text ->
                                insertsData(text, true) || CAPTURE.matcher(text).find())
                        .isPresent();
    }

    private boolean insertsData(String text, boolean evenInQuotes) {
        Matcher expression = EXPRESSION.matcher(text);
        boolean quoted = false;
        for (int at = 0; expression.find(); at = expression.end()) {
            quoted ^= text.substring(at, expression.start())
                                    .chars()
                                    .filter(c -> c == '\'')
                                    .count()
                            % 2
                    == 1;
            boolean harmless = !expression.group(2).isEmpty()
                    || ownNames.contains(expression.group(1).strip())
                    || NUMERIC.matcher(expression.group(3)).find();
            if (!harmless && (evenInQuotes || !quoted)) return true;
        }
        return false;
    }

    private void addVariables(Group group) {
        ownNames.addAll(group.variables().keySet());
        group.all(Group.class).forEach(this::addVariables);
    }
}
