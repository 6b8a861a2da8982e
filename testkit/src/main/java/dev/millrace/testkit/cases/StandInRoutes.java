package dev.millrace.testkit.cases;

import dev.millrace.api.Route;
import dev.millrace.api.setting.Dynamic;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;

/**
 * The settings of a replaced step.
 *
 * @param isChosen for each of its routes, whether data takes it unless told otherwise
 */
record StandInRoutes(@Dynamic SequencedMap<Route, Boolean> isChosen) {
    static StandInRoutes only(Route route) {
        return new StandInRoutes(new LinkedHashMap<>(Map.of(route, true)));
    }

    Set<Route> all() {
        return isChosen.keySet();
    }

    Optional<Route> chosen() {
        return isChosen.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
