package dev.millrace.gcs;

import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Writes;

/** The attributes that describe an object. One that the object lacks is removed. */
interface ObjectAttributes {
    /** The bucket's name. */
    @Writes
    String BUCKET = "gcs.bucket";
    /** The object's name. */
    @Writes
    String KEY = "gcs.key";
    /** Its length in bytes, as it is stored. */
    @Writes
    String SIZE = "gcs.size";
    /** Its Cache-Control header. */
    @Writes
    String CACHE_CONTROL = "gcs.cache.control";
    /** How many objects it was composed of. */
    @Writes
    String COMPONENT_COUNT = "gcs.component.count";
    /** Its Content-Disposition header. */
    @Writes
    String CONTENT_DISPOSITION = "gcs.content.disposition";
    /** Its Content-Encoding header, such as `gzip`. */
    @Writes
    String CONTENT_ENCODING = "gcs.content.encoding";
    /** Its Content-Language header. */
    @Writes
    String CONTENT_LANGUAGE = "gcs.content.language";
    /** Its CRC32C checksum, in Base64. */
    @Writes
    String CRC32C = "gcs.crc32c";
    /** When it was made, in milliseconds since 1970. */
    @Writes
    String CREATE_TIME = "gcs.create.time";
    /** When it or its metadata last changed, in milliseconds since 1970. */
    @Writes
    String UPDATE_TIME = "gcs.update.time";
    /** The cipher, if it is encrypted with a key of your own. */
    @Writes
    String ENCRYPTION_ALGORITHM = "gcs.encryption.algorithm";
    /** The SHA-256 hash of that key. */
    @Writes
    String ENCRYPTION_SHA256 = "gcs.encryption.sha256";
    /** Its entity tag. */
    @Writes
    String ETAG = "gcs.etag";
    /** Its bucket, name and generation in one. */
    @Writes
    String GENERATED_ID = "gcs.generated.id";
    /** The version of its content. */
    @Writes
    String GENERATION = "gcs.generation";
    /** Its MD5 hash, in Base64. */
    @Writes
    String MD5 = "gcs.md5";
    /** The address of its content. */
    @Writes
    String MEDIA_LINK = "gcs.media.link";
    /** The version of its metadata. */
    @Writes
    String METAGENERATION = "gcs.metageneration";
    /** Who uploaded it. */
    @Writes
    String OWNER = "gcs.owner";
    /** What the owner is: `user`, `group`, `domain` or `project`. */
    @Writes
    String OWNER_TYPE = "gcs.owner.type";
    /** The address of its metadata. */
    @Writes
    String URI = "gcs.uri";
    /** Those whom its access list makes owners, with commas between. */
    @Writes
    String ACL_OWNER = "gcs.acl.owner";
    /** Those whom it makes writers. */
    @Writes
    String ACL_WRITER = "gcs.acl.writer";
    /** Those whom it makes readers. */
    @Writes
    String ACL_READER = "gcs.acl.reader";
    /** Its Content-Type header. If it has none, the attribute stays as it is. */
    @Writes
    String MIME_TYPE = FlowFile.MIME_TYPE;
}
