package dev.millrace.processors.stateless;

import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Does what a FlowFile's content says. */
public final class Act implements Processor {
    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            out.count("Acted", 1);
            switch (file.content().bytes().text().strip()) {
                case "throw" -> throw new IOException("It broke");
                case "away" -> throw new OutageException("The server is away");
                case "fail" -> out.fail(file, "It is bad.");
                case "hang" -> {
                    while (!Thread.currentThread().isInterrupted()) LockSupport.park();
                    throw new InterruptedIOException();
                }
                default -> out.send(Route.SUCCESS, file);
            }
        }
    }
}
