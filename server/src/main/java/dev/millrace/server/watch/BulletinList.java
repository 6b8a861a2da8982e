package dev.millrace.server.watch;

import java.util.List;

/** @param bulletins oldest first */
public record BulletinList(List<BulletinView> bulletins) {}
