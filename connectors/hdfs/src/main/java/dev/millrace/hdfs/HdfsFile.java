package dev.millrace.hdfs;

import dev.millrace.stores.files.RemoteFile;
import org.apache.hadoop.fs.FileStatus;

/** A file with its full path, which has no scheme or host. */
record HdfsFile(String path, FileStatus status) implements RemoteFile {
    static HdfsFile of(FileStatus status) {
        return new HdfsFile(status.getPath().toUri().getPath(), status);
    }

    @Override
    public boolean isFolder() {
        return status.isDirectory();
    }

    @Override
    public long size() {
        return status.getLen();
    }

    @Override
    public long modified() {
        return status.getModificationTime();
    }
}
