package dev.millrace.server.flow;

import dev.millrace.server.workspace.Snapshot;
import java.util.List;

/** @param running the ids of all steps that are meant to run */
public record Running(List<String> running) {
    static Running of(Snapshot snapshot) {
        return new Running(snapshot.running().stream().sorted().toList());
    }
}
