package dev.millrace.processors.text;

import dev.millrace.api.setting.SettingException;
import dev.millrace.expression.Regex;
import java.util.Arrays;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** One of ExtractText's regular expressions, and how its groups become attributes. */
final class Extraction {
    /** Takes an attribute. A value that is null or empty makes none. */
    interface Captures {
        void add(String name, @Nullable String value);
    }

    private final String name;
    private final Regex regex;
    private final ExtractText.Settings settings;
    /** The attribute for each group of the first match. */
    private final String[] groupNames;

    Extraction(String name, String pattern, ExtractText.Settings settings) {
        this.name = name;
        this.settings = settings;
        try {
            regex = new Regex(pattern, settings.flags().bits());
        } catch (IllegalArgumentException e) {
            throw new SettingException(name, e.getMessage() + ".");
        }
        int groups = regex.groupCount();
        if (groups == 0 && !settings.includeWholeMatch()) {
            throw new SettingException(
                    name,
                    "It has no group, so it captures nothing. Add one in parentheses, or include capture group 0.");
        }
        if (settings.namedGroups() && regex.namedGroups().size() != groups) {
            throw new SettingException(
                    name,
                    "With named groups enabled, each group needs a name, as in (?<id>...), or none, as in (?:...).");
        }
        groupNames = new String[groups + 1];
        Arrays.setAll(groupNames, number -> name + "." + number);
        if (settings.namedGroups())
            regex.namedGroups().forEach((group, number) -> groupNames[number] = name + "." + group);
    }

    void extract(String text, Captures captures) {
        Regex.Search search = regex.newSearch().in(text);
        if (!search.find()) return;
        addFirst(search.match(), captures);
        if (!settings.repeating()) return;
        // With no group to count by, NiFi's attribute ends up with the last match.
        boolean onlyWholeMatches = groupNames.length == 1 && !settings.namedGroups();
        for (int earlier = 1; search.find(); earlier++) {
            if (onlyWholeMatches) captures.add(groupNames[0], search.match().group());
            else addFurther(search.match(), earlier, captures);
        }
    }

    private void addFirst(MatchResult match, Captures captures) {
        if (settings.includeWholeMatch()) captures.add(settings.namedGroups() ? name : groupNames[0], match.group());
        for (int group = 1; group < groupNames.length; group++) {
            String value = match.group(group);
            captures.add(groupNames[group], value);
            if (group == 1 && !settings.namedGroups()) captures.add(name, value);
        }
    }

    private void addFurther(MatchResult match, int earlier, Captures captures) {
        int groups = groupNames.length - 1;
        for (int group = 1; group <= groups; group++) {
            String attribute = settings.namedGroups()
                    ? groupNames[group] + "." + earlier
                    : name + "." + (earlier * groups + group);
            captures.add(attribute, match.group(group));
        }
    }
}
