//! The desktop: the disk, native dialogs, and drafts in the user's state folder.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, io, panic};

use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task, block_on};
use bevy::window::Window;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use super::NoWindow;
use crate::content::import::{FolderError, ImportResult};
use crate::content::save::{self, Overwrite, SaveError};
use crate::content::{Files, Rewrite, transaction};
use crate::workbench::{Choice, Dialog, Host, IMPORTED_EXTENSIONS, WriteError};

/// Nobody cancels a dialog this fast. One that ends sooner never opened.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);
const USES_X11: bool = cfg!(all(unix, not(target_os = "macos")));
const LARGEST_PICTURE: u64 = 16 << 20;
const PROBE: &str = "FIGHTLAB_PROBE";

pub fn window() -> Window {
    Window { resolution: (1360, 820).into(), ..Window::default() }
}

/// Runs `add_plugins` if there is a display and an adapter. Bevy itself would panic without them.
pub fn start(add_plugins: impl FnOnce()) -> Result<(), NoWindow> {
    if USES_X11 && env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(NoWindow::Display("DISPLAY is not set".to_owned()));
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
        .map_err(|_| NoWindow::Adapter)?;
    drop(instance);

    // A process gets one try at an event loop, so the display cannot be tested ahead of Bevy's own try.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(panic::AssertUnwindSafe(add_plugins));
    panic::set_hook(hook);
    added.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map_or("it could not be opened", String::as_str);
        let is_unreachable = message.contains("XOpenDisplayFailed");
        NoWindow::Display(
            if is_unreachable { "nothing answers at DISPLAY" } else { message }.replace('\n', " "),
        )
    })
}

/// Winit already reports all that happens to a desktop's window.
pub fn plugin(_: &mut bevy::app::App) {}

pub fn is_probed() -> bool {
    env::var_os(PROBE).is_some()
}

/// Replaces the file that `FIGHTLAB_PROBE` names. A frame that cannot be written is skipped.
pub fn publish(state: &str) {
    let Some(path) = env::var_os(PROBE).map(PathBuf::from) else { return };
    let draft = path.with_added_extension("new");
    _ = fs::write(&draft, state).and_then(|()| fs::rename(draft, path));
}

pub fn host() -> impl Host {
    Desktop { dialog: None, drafts: drafts_folder(), own_draft: None, old_draft: None }
}

struct Desktop {
    dialog: Option<Task<Choice>>,
    drafts: Option<PathBuf>,
    /// This session's draft, and a lock that tells other sessions that it is in use.
    own_draft: Option<(PathBuf, fs::File)>,
    old_draft: Option<PathBuf>,
}

fn drafts_folder() -> Option<PathBuf> {
    let folders = choose_native_strategy().ok()?;
    // Only Linux has a folder for state. On Windows the cache's is the one that does not roam.
    let other = if cfg!(windows) { folders.cache_dir() } else { folders.data_dir() };
    let named = env::var_os("XDG_STATE_HOME").filter(|it| !it.is_empty()).map(PathBuf::from);
    Some(named.or(folders.state_dir()).unwrap_or(other).join("fightlab"))
}

/// Under X11 a dialog comes from a portal on the session's bus, or else from `zenity`.
fn may_have_dialogs() -> bool {
    let has_bus = env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some()
        || env::var_os("XDG_RUNTIME_DIR").is_some_and(|folder| Path::new(&folder).join("bus").exists());
    let programs = env::var_os("PATH").unwrap_or_default();
    !USES_X11 || has_bus || env::split_paths(&programs).any(|folder| folder.join("zenity").exists())
}

fn lock_beside(draft: &Path) -> io::Result<fs::File> {
    let lock = fs::File::create(draft.with_extension("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

/// Removes a draft and its lock. One that stays is only offered once more.
fn remove_draft(draft: &Path) {
    _ = (fs::remove_file(draft), fs::remove_file(draft.with_extension("lock")));
}

impl From<SaveError> for WriteError {
    fn from(error: SaveError) -> Self {
        match error {
            SaveError::ChangedOnDisk(_) | SaveError::Exists(_) => Self::Conflict(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl Desktop {
    fn write_draft(&mut self, draft: &str) -> io::Result<()> {
        let (path, _) = match &mut self.own_draft {
            Some(own) => own,
            vacant => {
                let folder =
                    self.drafts.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
                fs::create_dir_all(folder)?;
                let started = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
                let path = folder.join(format!("unsaved-{started}-{}.json", std::process::id()));
                let lock = lock_beside(&path)?;
                vacant.insert((path, lock))
            }
        };
        transaction::write_all([(path, draft)]).map_err(io::Error::other)
    }
}

impl Host for Desktop {
    fn files(&self) -> Files {
        Files::disk()
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        let mut hasher = DefaultHasher::new();
        (file.len(), file.modified().ok()).hash(&mut hasher);
        Some(hasher.finish())
    }

    fn lasting_path(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn picture(&self, path: &Path) -> Option<Vec<u8>> {
        fs::metadata(path).ok().filter(|file| file.len() <= LARGEST_PICTURE).and_then(|_| fs::read(path).ok())
    }

    fn replace(&mut self, rewrites: &[Rewrite], force: bool) -> Result<(), WriteError> {
        Ok(save::save(rewrites, if force { Overwrite::Force } else { Overwrite::Refuse })?)
    }

    fn create(&mut self, path: &Path, text: &str, force: bool) -> Result<(), WriteError> {
        Ok(save::save_as(path, text, if force { Overwrite::Force } else { Overwrite::Refuse })?)
    }

    fn create_folder(&mut self, folder: &Path, import: &ImportResult, force: bool) -> Result<(), WriteError> {
        match import.write_to(folder, if force { Overwrite::Force } else { Overwrite::Refuse }) {
            Ok(_) => Ok(()),
            Err(error @ FolderError::InTheWay { .. }) => Err(WriteError::Conflict(error.to_string())),
            Err(error) => Err(WriteError::Failed(error.to_string())),
        }
    }

    fn choose(&mut self, dialog: &Dialog) {
        let picker = rfd::AsyncFileDialog::new();
        let picker = match dialog {
            Dialog::Open => {
                picker.add_filter("Fightlab files", &[&["ron"], &IMPORTED_EXTENSIONS[..]].concat())
            }
            Dialog::Save { suggestion } if suggestion.ends_with(".ron") => {
                picker.add_filter("Fightlab files", &["ron"])
            }
            Dialog::Save { .. } => picker,
        };
        let picker = picker.set_directory(env::current_dir().unwrap_or_default());
        let opened = Instant::now();
        let choice = move |files: Option<Vec<rfd::FileHandle>>| match files {
            Some(files) if !files.is_empty() => {
                Choice::Files(files.iter().map(|file| file.path().to_owned()).collect())
            }
            _ if opened.elapsed() < QUICKEST_CANCEL => Choice::Unavailable,
            _ => Choice::Cancelled,
        };
        self.dialog = Some(match dialog {
            _ if !may_have_dialogs() => IoTaskPool::get().spawn(async { Choice::Unavailable }),
            Dialog::Open => {
                let picked = picker.pick_files();
                IoTaskPool::get().spawn(async move { choice(picked.await) })
            }
            Dialog::Save { suggestion } => {
                let picked = picker.set_file_name(suggestion).save_file();
                IoTaskPool::get().spawn(async move { choice(picked.await.map(|file| vec![file])) })
            }
        });
    }

    fn choice(&mut self) -> Option<Choice> {
        check_ready(self.dialog.as_mut()?).inspect(|_| self.dialog = None)
    }

    fn keep_draft(&mut self, draft: Option<&str>) -> Result<(), String> {
        if let Some((path, lock)) = self.own_draft.take_if(|_| draft.is_none()) {
            drop(lock);
            remove_draft(&path);
        }
        draft.map_or(Ok(()), |draft| self.write_draft(draft)).map_err(|error| error.to_string())
    }

    fn old_draft(&mut self) -> Option<String> {
        if self.old_draft.is_none() {
            let paths = fs::read_dir(self.drafts.as_ref()?).ok()?.flatten().map(|entry| entry.path());
            let drafts = paths.filter(|path| path.extension().is_some_and(|it| it == "json"));
            self.old_draft = drafts.filter(|path| lock_beside(path).is_ok()).max();
        }
        fs::read_to_string(self.old_draft.as_ref()?).ok()
    }

    fn forget_old_draft(&mut self) {
        self.old_draft.take().inspect(|path| remove_draft(path));
    }
}
