package dev.millrace.s3;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Content;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/** Writes one object, in one request or in parts. Either way readers see all of it or none. */
record ObjectUpload(ObjectPlace place, PutObjectRequest request, Encryption encryption, Content content) {
    private static final String WRITE = "write";

    /** Returns what S3 says of the object. */
    ObjectAttributes whole() throws IOException {
        try (var payload = new Payload(content)) {
            PutObjectResponse stored = place.call(WRITE, s3 -> s3.putObject(request, payload.body()));
            return new ObjectAttributes()
                    .set(PutS3Object.METHOD, "putobject")
                    .identity(stored.eTag(), stored.versionId())
                    .expiration(stored.expiration())
                    .encryption(stored.serverSideEncryptionAsString(), stored.sseCustomerAlgorithm());
        }
    }

    /** As {@link #whole}. If it throws, the parts have been removed, or will be once S3 is back. */
    ObjectAttributes inParts(long partSize, OpenUploads open) throws IOException {
        CreateMultipartUploadResponse begun = place.call(WRITE, s3 -> s3.createMultipartUpload(this::describe));
        var upload = new Upload(place.site().region(), place.bucket(), place.key(), begun.uploadId());
        open.begun(upload);
        CompleteMultipartUploadResponse stored;
        try {
            stored = complete(upload, sendParts(upload, partSize));
        } catch (IOException | RuntimeException e) {
            open.failed(upload);
            throw e;
        }
        open.completed(upload);
        return new ObjectAttributes()
                .set(PutS3Object.METHOD, "multipartupload")
                .set(PutS3Object.UPLOAD_ID, upload.id())
                .identity(stored.eTag(), stored.versionId())
                .expiration(stored.expiration())
                .encryption(begun.serverSideEncryptionAsString(), begun.sseCustomerAlgorithm());
    }

    private void describe(CreateMultipartUploadRequest.Builder upload) {
        upload.bucket(request.bucket())
                .key(request.key())
                .contentType(requireNonNullElse(request.contentType(), Payload.BYTES))
                .contentDisposition(request.contentDisposition())
                .cacheControl(request.cacheControl())
                .storageClass(request.storageClassAsString())
                .metadata(request.metadata())
                .tagging(request.tagging())
                .acl(request.acl())
                .grantFullControl(request.grantFullControl())
                .grantRead(request.grantRead())
                .grantReadACP(request.grantReadACP())
                .grantWriteACP(request.grantWriteACP())
                .serverSideEncryption(request.serverSideEncryption())
                .ssekmsKeyId(request.ssekmsKeyId())
                .overrideConfiguration(encryption::addKey);
    }

    private List<CompletedPart> sendParts(Upload upload, long partSize) throws IOException {
        var parts = new ArrayList<CompletedPart>();
        for (long offset = 0; offset < content.size(); offset += partSize) {
            var part = UploadPartRequest.builder()
                    .bucket(upload.bucket())
                    .key(upload.key())
                    .uploadId(upload.id())
                    .partNumber(parts.size() + 1)
                    .overrideConfiguration(encryption::addKey)
                    .build();
            try (var payload = new Payload(content.slice(offset, Math.min(partSize, content.size() - offset)))) {
                String etag = place.call(WRITE, s3 -> s3.uploadPart(part, payload.body()))
                        .eTag();
                parts.add(CompletedPart.builder()
                        .partNumber(part.partNumber())
                        .eTag(etag)
                        .build());
            }
        }
        return parts;
    }

    private CompleteMultipartUploadResponse complete(Upload upload, List<CompletedPart> parts) throws StoreException {
        return place.call(
                WRITE,
                s3 -> s3.completeMultipartUpload(last -> last.bucket(upload.bucket())
                        .key(upload.key())
                        .uploadId(upload.id())
                        .multipartUpload(whole -> whole.parts(parts))));
    }
}
