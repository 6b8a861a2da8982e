package dev.millrace.expression.path;

import java.util.ArrayList;
import java.util.List;

/** A path proper: steps from the root or from the current place. */
record Walk(boolean absolute, List<Move> steps) implements Term {
    @Override
    public List<Place> select(Place root, Place here) {
        List<Place> places = List.of(absolute ? root : here);
        for (int i = 0; i < steps.size(); i++) {
            Move step = steps.get(i);
            if (places.size() == 1) {
                places = step.from(places.getFirst(), root);
            } else {
                var next = new ArrayList<Place>(places.size());
                for (Place place : places) next.addAll(step.from(place, root));
                places = next;
            }
        }
        return places;
    }
}
