package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Element;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Orders the members of a group as data passes them, so that a file reads from top to bottom. */
final class ReadingOrder {
    private ReadingOrder() {}

    /** @param members in the order that decides ties */
    static List<Element> of(List<Element> members, Function<Element, List<Element>> successors) {
        // By identity: hashing a group would walk all that it holds.
        var waiting = new IdentityHashMap<Element, Integer>();
        for (Element member : members) {
            for (Element next : successors.apply(member)) {
                if (!next.id().equals(member.id())) waiting.merge(next, 1, Integer::sum);
            }
        }
        Deque<Element> ready = new ArrayDeque<>();
        for (Element member : members) {
            if (!waiting.containsKey(member)) ready.add(member);
        }
        Set<Element> placed = Collections.newSetFromMap(new IdentityHashMap<>());
        var order = new ArrayList<Element>();
        // What is in a loop is never ready. It follows what was reached first.
        Deque<Element> reached = new ArrayDeque<>();
        Iterator<Element> any = members.iterator();
        while (order.size() < members.size()) {
            Element member = !ready.isEmpty() ? ready.pop() : !reached.isEmpty() ? reached.pop() : any.next();
            if (!placed.add(member)) continue;
            order.add(member);
            List<Element> following = successors.apply(member);
            reached.addAll(following);
            for (Element next : following.reversed()) {
                if (waiting.merge(next, -1, Integer::sum) == 0) ready.push(next);
            }
        }
        return order;
    }
}
