package dev.millrace.s3;

import dev.millrace.api.Service;

/** A service that says how objects are encrypted. */
public interface S3EncryptionService extends Service {
    Encryption encryption();
}
