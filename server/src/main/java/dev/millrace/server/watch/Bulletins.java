package dev.millrace.server.watch;

import dev.millrace.engine.Bulletin;
import dev.millrace.engine.Engine;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Numbers the engine's bulletins, so that a watcher can ask for those that it has not seen. */
final class Bulletins {
    private final Engine engine;
    private IdentityHashMap<Bulletin, BulletinView> numbered = new IdentityHashMap<>();
    private long lastId;

    Bulletins(Engine engine) {
        this.engine = engine;
    }

    /** Oldest first. */
    synchronized List<BulletinView> latest() {
        IdentityHashMap<Bulletin, BulletinView> known = numbered;
        numbered = new IdentityHashMap<>();
        var views = new ArrayList<BulletinView>();
        for (Bulletin bulletin : engine.bulletins()) {
            BulletinView view = known.get(bulletin);
            if (view == null) {
                view = new BulletinView(
                        ++lastId,
                        bulletin.time(),
                        bulletin.severity(),
                        bulletin.componentId(),
                        bulletin.path(),
                        bulletin.message());
            }
            numbered.put(bulletin, view);
            views.add(view);
        }
        return views;
    }
}
