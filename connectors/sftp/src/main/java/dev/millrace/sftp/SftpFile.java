package dev.millrace.sftp;

import dev.millrace.stores.files.RemoteFile;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.common.SftpConstants;

/** @param mode the type and the permissions, as Unix has them */
record SftpFile(String path, long size, long modified, int mode, int owner, int group) implements RemoteFile {
    static SftpFile of(String path, SftpClient.Attributes facts) {
        long modified =
                facts.getModifyTime() == null ? 0 : facts.getModifyTime().toMillis();
        return new SftpFile(
                path, facts.getSize(), modified, facts.getPermissions(), facts.getUserId(), facts.getGroupId());
    }

    @Override
    public boolean isFolder() {
        return type() == SftpConstants.S_IFDIR;
    }

    /** Some servers tell no types. */
    boolean isPlain() {
        return type() == SftpConstants.S_IFREG || type() == 0;
    }

    boolean isLink() {
        return type() == SftpConstants.S_IFLNK;
    }

    private int type() {
        return mode & SftpConstants.S_IFMT;
    }
}
