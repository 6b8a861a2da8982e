package dev.millrace.script.nifi;

import dev.millrace.api.Route;
import java.util.Collection;

/** A route, as a script sees it. */
public final class Relationship {
    public static final Relationship SUCCESS = new Relationship(Route.SUCCESS);
    public static final Relationship FAILURE = new Relationship(Route.FAILURE);

    final Route route;

    private Relationship(Route route) {
        this.route = route;
    }

    public String getName() {
        return route.name();
    }

    /** {@code REL_SUCCESS << flowFile}. */
    public Relationship leftShift(ScriptFile file) {
        file.transfer(this);
        return this;
    }

    public Relationship leftShift(Collection<ScriptFile> files) {
        files.forEach(this::leftShift);
        return this;
    }

    @Override
    public String toString() {
        return getName();
    }
}
