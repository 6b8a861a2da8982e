package dev.millrace.s3;

import dev.millrace.api.setting.Choice;

/** S3's storage classes. Each constant has the name that S3 uses. */
public enum Storage {
    /** For data in use. */
    @Choice(value = "Standard")
    STANDARD,
    /** Kept in fewer copies. */
    @Choice(value = "ReducedRedundancy", formerly = "REDUCED_REDUNDANCY")
    REDUCED_REDUNDANCY,
    /** For data that is seldom read. */
    @Choice(value = "StandardInfrequentAccess", formerly = "STANDARD_IA")
    STANDARD_IA,
    /** The same, in one availability zone. */
    @Choice(value = "OneZoneInfrequentAccess", formerly = "ONEZONE_IA")
    ONEZONE_IA,
    /** S3 moves it between tiers by its use. */
    @Choice(value = "IntelligentTiering", formerly = "INTELLIGENT_TIERING")
    INTELLIGENT_TIERING,
    /** An archive that can be read at once. */
    @Choice(value = "GlacierInstantRetrieval", formerly = "GLACIER_IR")
    GLACIER_IR,
    /** An archive that must be restored before it is read. */
    @Choice(value = "Glacier")
    GLACIER,
    /** The cheapest archive, and the slowest to restore. */
    @Choice(value = "DeepArchive", formerly = "DEEP_ARCHIVE")
    DEEP_ARCHIVE,
    /** For S3 on Outposts. */
    @Choice(value = "Outposts")
    OUTPOSTS,
    /** For Snow devices. */
    @Choice(value = "Snow")
    SNOW,
    /** For directory buckets. */
    @Choice("EXPRESS_ONEZONE")
    EXPRESS_ONEZONE,
    /** For access points of FSx for OpenZFS. */
    @Choice("FSX_OPENZFS")
    FSX_OPENZFS,
    /** For access points of FSx for ONTAP. */
    @Choice("FSX_ONTAP")
    FSX_ONTAP
}
