/** What a drop or a picker holds, as files with paths. None has been read yet. */

declare global {
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle>;
  }
}

export interface Arrival {
  name: string;
  /** Missing if the browser would not hand it over. */
  file?: File;
}

export async function picked(files: File[]): Promise<Arrival[]> {
  const distinct = numbering();
  return files.map((file) => ({ name: file.webkitRelativePath || distinct(file.name), file }));
}

/** Call this during the drop, after which the browser empties `transfer`. */
export async function dropped(transfer: DataTransfer): Promise<Arrival[]> {
  const distinct = numbering();
  const walks = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [{ name: distinct(file.name), file }] : [];
    // Chromium cannot list an entry for a page that is itself a file. Only it has handles.
    const [name, handle] = [distinct(entry.name), item.getAsFileSystemHandle?.()];
    return handle ? handle.then((folder) => walkHandle(folder, name)) : walk(entry, name);
  });
  return (await Promise.all(walks)).flat();
}

async function walkHandle(handle: FileSystemHandle, name: string): Promise<Arrival[]> {
  try {
    if (handle instanceof FileSystemFileHandle) return [{ name, file: await handle.getFile() }];
    const walks: Promise<Arrival[]>[] = [];
    for await (const each of (handle as FileSystemDirectoryHandle).values()) {
      walks.push(walkHandle(each, `${name}/${each.name}`));
    }
    return (await Promise.all(walks)).flat();
  } catch {
    return [{ name }];
  }
}

async function walk(entry: FileSystemEntry, name: string): Promise<Arrival[]> {
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      return [{ name, file }];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const walks: Promise<Arrival[]>[] = [];
    // It gives a hundred at a time.
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      if (!some.length) return (await Promise.all(walks)).flat();
      walks.push(...some.map((each) => walk(each, `${name}/${each.name}`)));
    }
  } catch {
    return [{ name }];
  }
}

/** Things given together can share a name, if they come from different folders. */
function numbering() {
  const taken = new Set<string>();
  return (name: string) => {
    let free = name;
    for (let number = 2; taken.has(free); number++) {
      free = name.replace(/(\.[^.]*)?$/, ` (${number})$1`);
    }
    taken.add(free);
    return free;
  };
}
