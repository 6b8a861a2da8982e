package dev.millrace.processors.attribute;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Condition;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.SettingException;
import dev.millrace.expression.Environment;
import dev.millrace.expression.ExpressionLanguage;
import dev.millrace.expression.Uncompiled;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * UpdateAttribute's "Advanced" rules.
 *
 * @param clones whether each rule that holds gets a copy of the FlowFile, as opposed to all changing the one
 */
record Rules(List<Rule> all, boolean clones) {
    private static final String PROPERTY = "Advanced";
    private static final AttributeNames RULE_NAME = AttributeNames.of(UpdateAttribute.MATCHED_RULE);

    /**
     * @param own the actions that the rule lists
     * @param effective those over the default ones
     */
    record Rule(String name, List<Condition> conditions, Actions own, Actions effective) {
        boolean holds(FlowFile file, Map<String, String> variables) {
            for (Condition condition : conditions) {
                if (!condition.evaluate(file, variables)) return false;
            }
            return true;
        }

        FlowFile apply(FlowFile file, Map<String, String> variables, @Nullable Map<String, String> state) {
            return effective.apply(file, variables, state).with(RULE_NAME, name);
        }

        Rule then(Rule later) {
            return new Rule(later.name, List.of(), own.then(later.own), effective.then(later.own));
        }
    }

    /** The default actions apply wherever a rule does not override them. */
    static Rules read(@Nullable Uncompiled data, Actions defaults) {
        if (data == null) return new Rules(List.of(), false);
        try {
            XmlElement criteria = XmlElement.parse(data.text());
            String policy = criteria.text("flowFilePolicy").orElse("USE_CLONE").strip();
            if (!policy.equals("USE_CLONE") && !policy.equals("USE_ORIGINAL")) {
                throw new BadDataException("the policy \"" + policy + "\" is neither USE_CLONE nor USE_ORIGINAL.");
            }
            var rules = new ArrayList<Rule>();
            for (XmlElement rule : criteria.children("rules")) rules.add(rule(rule, defaults, data.environment()));
            return new Rules(List.copyOf(rules), policy.equals("USE_CLONE"));
        } catch (BadDataException e) {
            throw new SettingException(PROPERTY, String.valueOf(e.getMessage()));
        }
    }

    private static Rule rule(XmlElement rule, Actions defaults, Environment environment) {
        String name = rule.requiredText("name");
        try {
            var conditions = new ArrayList<Condition>();
            for (XmlElement condition : rule.children("conditions")) {
                conditions.add(ExpressionLanguage.condition(condition.requiredText("expression"), environment));
            }
            Actions actions = actions(rule, environment);
            return new Rule(name, conditions, actions, defaults.then(actions));
        } catch (BadDataException | IllegalArgumentException e) {
            throw new BadDataException("in the rule \"" + name + "\", " + e.getMessage(), e);
        }
    }

    private static Actions actions(XmlElement rule, Environment environment) {
        var values = new LinkedHashMap<String, Expression<String>>();
        Expression<Pattern> delete = null;
        for (XmlElement action : rule.children("actions")) {
            String attribute = action.requiredText("attribute");
            String value = action.requiredText("value");
            if (attribute.equals(UpdateAttribute.DELETE)) {
                delete = ExpressionLanguage.compile(value, environment, Pattern::compile);
            } else {
                values.put(attribute, ExpressionLanguage.compile(value, environment));
            }
        }
        return new Actions(values, delete);
    }

    /** One rule for each FlowFile to send; none if no rule holds. */
    List<Rule> matching(FlowFile file, Map<String, String> variables) {
        if (all.isEmpty()) return all;
        var matched = new ArrayList<Rule>();
        for (Rule rule : all) {
            if (!rule.holds(file, variables)) continue;
            matched.add(
                    clones || matched.isEmpty() ? rule : matched.removeLast().then(rule));
        }
        return matched;
    }

    List<String> attributeNames() {
        return all.stream().flatMap(rule -> rule.own().names().stream()).toList();
    }

    boolean isOrdered() {
        for (Rule rule : all) {
            if (rule.own().isOrdered() || rule.conditions().stream().anyMatch(Condition::isOrdered)) return true;
        }
        return false;
    }
}
