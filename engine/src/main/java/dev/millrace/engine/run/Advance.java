package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import java.util.List;

/** Tells a run that moved data from one that only put it back, or sent it round a loop unchanged. */
final class Advance {
    private Advance() {}

    /** Makes the step yield after a lap that changed nothing, so that a failing loop does not spin. */
    static boolean wasMade(Walk walk, List<Intake> intakes) {
        Books books = walk.books;
        if (!(intakes.getFirst() instanceof QueueIntake first)) return true;
        if (books.calls.stream().noneMatch(call -> call.taken() > 0)) return false;
        if (!first.link.inLoop
                || books.calls.stream().anyMatch(call -> call.ended > 0)
                || books.resting.stream().anyMatch(parcel -> !parcel.link.inLoop)) {
            return true;
        }
        if (books.resting.stream().noneMatch(parcel -> parcel.delay.isZero())) return false;
        long before = intakes.stream()
                .mapToLong(intake -> fingerprint(((QueueIntake) intake).files()))
                .sum();
        long after = books.resting.stream()
                .mapToLong(parcel -> fingerprint(parcel.files()))
                .sum();
        boolean isLap = books.resting.stream().allMatch(parcel -> parcel.link.backEdge);
        if (before == after && isLap) first.link.to.backOff();
        return before != after;
    }

    private static long fingerprint(List<FlowFile> files) {
        return files.stream()
                .mapToLong(file ->
                        31L * file.layers().toMap().hashCode() + file.content().size())
                .sum();
    }
}
