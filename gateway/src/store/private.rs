//! Files that only the bot's user can read.
//!
//! The operator often runs the command line as root. What that makes for the bot goes to the owner of its folder.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

/// Keeps others from all that this process and its libraries make from now on.
pub fn make_all_private() {
    #[cfg(unix)]
    rustix::process::umask(rustix::fs::Mode::RWXG | rustix::fs::Mode::RWXO);
}

/// Closes a file that was made in another way, if it is there and this user may.
pub fn close_to_others(file: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o600));
}

/// An empty file in the folder of `path`, which is made if need be. It is to be persisted once it is whole.
pub fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    make_folder(folder)?;
    let draft = NamedTempFile::new_in(folder)?;
    give_to_owner_of(folder, draft.as_file());
    Ok(draft)
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn make_folder(folder: &Path) -> io::Result<()> {
    if !folder.exists() && folder.file_name().is_some() {
        make_folder(folder_of(folder))?;
        fs::create_dir_all(folder)?;
        // The folder's owner could put a link in its place, which is not followed.
        #[cfg(unix)]
        if let Ok(owner) = folder_of(folder).metadata() {
            use std::os::unix::fs::MetadataExt;
            let _ = std::os::unix::fs::lchown(folder, Some(owner.uid()), Some(owner.gid()));
        }
    }
    Ok(())
}

/// Only root can, and nobody else needs to.
fn give_to_owner_of(folder: &Path, file: &File) {
    #[cfg(unix)]
    if let Ok(owner) = folder.metadata() {
        use std::os::unix::fs::MetadataExt;
        let _ = std::os::unix::fs::fchown(file, Some(owner.uid()), Some(owner.gid()));
    }
}
