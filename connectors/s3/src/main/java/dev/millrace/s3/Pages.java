package dev.millrace.s3;

import dev.millrace.api.OutageException;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectVersionsResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectVersion;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.utils.StringUtils;

/** Goes through a bucket page by page. Keys travel URL-encoded, since XML cannot hold all that a key can. */
final class Pages {
    interface Visitor {
        void visit(ObjectVersion object) throws IOException;
    }

    /** Where a page starts. */
    private record Marker(@Nullable String key, @Nullable String version) {
        static final Marker START = new Marker(null, null);
    }

    private record Page(List<ObjectVersion> objects, boolean hasMore, Marker next) {}

    private final ListS3.Settings settings;
    private final Site site;
    private final String place;

    Pages(Listing listing, String place) {
        this.settings = listing.settings();
        this.site = listing.site();
        this.place = place;
    }

    void forEach(Visitor visitor) throws IOException {
        for (Marker marker = Marker.START; ; ) {
            Page page = read(marker);
            for (ObjectVersion object : page.objects()) visitor.visit(object);
            if (!page.hasMore()) return;
            if (page.next().key() == null || page.next().equals(marker)) {
                throw new OutageException("Cannot list " + place
                        + ": the store says that there is more, but not where. Try the other \"List Type\".");
            }
            marker = page.next();
        }
    }

    private Page read(Marker marker) throws StoreException {
        return site.call("list " + place, s3 -> {
            if (settings.versions()) return versions(s3, marker);
            return settings.type() == ListS3.ListType.V1 ? firstType(s3, marker) : secondType(s3, marker);
        });
    }

    private Page firstType(S3Client s3, Marker marker) {
        ListObjectsResponse page = s3.listObjects(request -> request.bucket(settings.bucket())
                .prefix(settings.prefix())
                .delimiter(settings.delimiter())
                .requestPayer(settings.payer())
                .encodingType(EncodingType.URL)
                .marker(marker.key()));
        // S3 names the next marker only where there is a delimiter.
        String next = page.nextMarker() != null || page.contents().isEmpty()
                ? page.nextMarker()
                : page.contents().getLast().key();
        return new Page(latest(page.contents()), Boolean.TRUE.equals(page.isTruncated()), new Marker(next, null));
    }

    private Page secondType(S3Client s3, Marker marker) {
        ListObjectsV2Response page = s3.listObjectsV2(request -> request.bucket(settings.bucket())
                .prefix(settings.prefix())
                .delimiter(settings.delimiter())
                .requestPayer(settings.payer())
                .encodingType(EncodingType.URL)
                .continuationToken(marker.key()));
        return new Page(
                latest(page.contents()),
                Boolean.TRUE.equals(page.isTruncated()),
                new Marker(page.nextContinuationToken(), null));
    }

    /** Delete markers are left out, as there is nothing to fetch. */
    private Page versions(S3Client s3, Marker marker) {
        ListObjectVersionsResponse page = s3.listObjectVersions(request -> request.bucket(settings.bucket())
                .prefix(settings.prefix())
                .delimiter(settings.delimiter())
                .requestPayer(settings.payer())
                .encodingType(EncodingType.URL)
                .keyMarker(marker.key())
                .versionIdMarker(marker.version()));
        String version = StringUtils.isEmpty(page.nextVersionIdMarker()) ? null : page.nextVersionIdMarker();
        return new Page(
                page.versions(), Boolean.TRUE.equals(page.isTruncated()), new Marker(page.nextKeyMarker(), version));
    }

    private static List<ObjectVersion> latest(List<S3Object> objects) {
        return objects.stream()
                .map(object -> ObjectVersion.builder()
                        .key(object.key())
                        .eTag(object.eTag())
                        .lastModified(object.lastModified())
                        .size(object.size())
                        .owner(object.owner())
                        .storageClass(object.storageClassAsString())
                        .isLatest(true)
                        .build())
                .toList();
    }
}
