package dev.millrace.bench.components;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.read.FlowReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * One run of a case, as a part of a flow: an input port, the steps that prepare the input, the timed step, and an
 * output port for each route. The timed step is named {@code id}, and the other names begin with it.
 */
record Branch(String id, Case of, Load load, Path scratch) {
    private static final JsonMapper JSON = JsonMapper.shared();

    /** @param echo the address of a server that answers with what it is sent */
    static Flow flow(List<Branch> branches, String echo) throws IOException {
        ObjectNode flow = JSON.createObjectNode();
        for (Branch branch : branches) branch.addTo(flow, echo);
        return FlowReader.read("components.yaml", flow.toPrettyString().getBytes(UTF_8));
    }

    Path folder() {
        return scratch.resolve(id);
    }

    void stage() throws IOException, SQLException {
        of.stage.placeIn(folder(), load, scratch);
    }

    Path transactions() throws IOException {
        return load.transactions(scratch);
    }

    String entrance() {
        return id + " in";
    }

    String exit(String route) {
        return id + " to " + route;
    }

    boolean isPreparing(String path) {
        return path.contains(id + " prepares ");
    }

    private void addTo(ObjectNode flow, String echo) throws IOException {
        ObjectNode steps = flow.withObjectProperty("steps");
        ObjectNode step = steps.putObject(id).set(of.type(), JSON.valueToTree(of.with));
        for (String route : of.routes) {
            step.withObjectProperty("routes").put(route, exit(route));
            if (of.nifi == Case.Peer.STANDARD) {
                // That engine never empties a port.
                steps.putObject(exit(route))
                        .putNull("UpdateAttribute")
                        .putArray("terminate")
                        .add("success");
            } else {
                flow.withArrayProperty("outputs").add(exit(route));
            }
        }
        if (of.nifi == Case.Peer.STANDARD) step.put("Run Schedule", "1 day");
        if (!of.source) addFeed(flow, steps);
        of.beside.forEach(
                (section, parts) -> flow.withObjectProperty(section).setAll((ObjectNode) JSON.valueToTree(parts)));
        flow.set("steps", JSON.readTree(fillIn(steps.toString(), echo)));
    }

    private void addFeed(ObjectNode flow, ObjectNode steps) {
        String first = id;
        if (!of.before.isEmpty()) first = prepend(steps, JSON.valueToTree(of.before), first);
        if (load.isPackaged()) {
            ObjectNode unpack = JSON.createObjectNode();
            unpack.putObject("UnpackContent").put("Packaging Format", "flowfile-stream-v3");
            unpack.putArray("routes").add("success");
            unpack.putArray("terminate").add("original").add("failure");
            first = prepend(steps, unpack, first);
        }
        flow.withObjectProperty("inputs").putObject(entrance()).put("to", first);
    }

    /** Returns the name that it gives the step. */
    private String prepend(ObjectNode steps, ObjectNode step, String next) {
        ObjectNode routes = JSON.createObjectNode();
        step.required("routes").forEach(route -> routes.put(route.asString(), next));
        String name = id + " prepares " + steps.size();
        steps.set(name, step.set("routes", routes));
        return name;
    }

    private String fillIn(String text, String echo) throws IOException {
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return text.replace("$FOLDER", folder().toString())
                    .replace("$ECHO", echo)
                    .replace("$PORT", Integer.toString(free.getLocalPort()))
                    .replace("$COUNT", Integer.toString(load.count()))
                    .replace("$BATCH", Integer.toString(load.batch()))
                    .replace("$RECORDS", Integer.toString(load.records()));
        }
    }
}
