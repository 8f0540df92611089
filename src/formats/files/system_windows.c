#include "formats/files/system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

/* The prefix lifts the limit of MAX_PATH characters. */
#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC"
enum { PREFIX_LENGTH = 4, SHARE_PREFIX_LENGTH = 7 };

static bool fail(void) {
    static const struct {
        DWORD code;
        int number;
    } MEANINGS[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                    {ERROR_PATH_NOT_FOUND, ENOENT},
                    {ERROR_INVALID_NAME, EINVAL},
                    {ERROR_ACCESS_DENIED, EACCES},
                    {ERROR_WRITE_PROTECT, EROFS},
                    {ERROR_SHARING_VIOLATION, EBUSY},
                    {ERROR_FILE_EXISTS, EEXIST},
                    {ERROR_DISK_FULL, ENOSPC},
                    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
                    {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
                    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG}};
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof MEANINGS / sizeof *MEANINGS; i++)
        if (MEANINGS[i].code == code)
            errno = MEANINGS[i].number;
    return false;
}

static wchar_t *wide_text(const char *text) {
    int size = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = size || fail() ? malloc((size_t)size * sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

static char *narrow_text(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, NULL, 0, NULL, NULL);
    char *text = size || fail() ? malloc((size_t)size) : NULL;
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

/* `path` is absolute, and has room for a prefix. */
static void allow_any_length(wchar_t *path) {
    if (wcslen(path) < MAX_PATH || wcsncmp(path, LONG_PREFIX, PREFIX_LENGTH) == 0)
        return;
    bool share = path[0] == L'\\';
    size_t length = share ? SHARE_PREFIX_LENGTH : PREFIX_LENGTH;
    wmemmove(path + length, path + share, wcslen(path + share) + 1);
    wmemcpy(path, share ? LONG_SHARE_PREFIX : LONG_PREFIX, length);
}

/* From malloc. */
static wchar_t *native_path(const char *path) {
    wchar_t *given = wide_text(path);
    if (!given)
        return NULL;
    DWORD size = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = size || fail() ? calloc((size_t)size + SHARE_PREFIX_LENGTH, sizeof *full) : NULL;
    if (full && GetFullPathNameW(given, size, full, NULL) < size)
        allow_any_length(full);
    free(given);
    return full;
}

/* Null on failure. Others may go on reading, writing and renaming the file. */
static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    wchar_t *name = native_path(path);
    if (!name)
        return NULL;
    HANDLE file =
        CreateFileW(name, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, creation, flags, NULL);
    bool opened = file != INVALID_HANDLE_VALUE || fail();
    free(name);
    return opened ? file : NULL;
}

/* Folders too. */
static HANDLE open_to_inspect(const char *path) {
    return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static FILE *stream_for_descriptor(int descriptor, const char *mode) {
    if (descriptor < 0)
        return NULL;
    _setmode(descriptor, _O_BINARY);
    FILE *stream = _fdopen(descriptor, mode);
    if (!stream)
        _close(descriptor);
    return stream;
}

static FILE *stream_for(HANDLE file, const char *mode) {
    int descriptor = file ? _open_osfhandle((intptr_t)file, _O_NOINHERIT) : -1;
    if (file && descriptor < 0)
        CloseHandle(file);
    return stream_for_descriptor(descriptor, mode);
}

static bool is_separator(char c) { return c == '/' || c == '\\'; }
static bool has_drive(const char *path) { return path[0] && path[1] == ':'; }

static void turn_backslashes(char *path) {
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
}

size_t system_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && !is_separator(path[length - 1]))
        length--;
    return !length && has_drive(path) ? 2 : length;
}

bool system_is_absolute(const char *path) { return is_separator(path[0]) || has_drive(path); }

/* \??\ leads to any of the kernel's names, the network's among them. */
bool system_is_remote(const char *path) { return is_separator(path[0]) && (is_separator(path[1]) || path[1] == '?'); }

static const wchar_t *without_prefix(wchar_t *path) {
    if (wcsncmp(path, LONG_SHARE_PREFIX "\\", SHARE_PREFIX_LENGTH + 1) != 0)
        return wcsncmp(path, LONG_PREFIX, PREFIX_LENGTH) == 0 ? path + PREFIX_LENGTH : path;
    path[SHARE_PREFIX_LENGTH - 1] = L'\\';
    return path + SHARE_PREFIX_LENGTH - 1;
}

char *system_real_path(const char *path) {
    HANDLE file = open_to_inspect(path);
    if (!file)
        return NULL;
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *wide = size || fail() ? calloc((size_t)size + 1, sizeof *wide) : NULL;
    bool named = wide && (GetFinalPathNameByHandleW(file, wide, size + 1, 0) || fail());
    char *real = named ? narrow_text(without_prefix(wide)) : NULL;
    if (real)
        turn_backslashes(real);
    free(wide);
    CloseHandle(file);
    return real;
}

/* Respells the last name of `path`, which starts at `name`, as its folder spells it. */
static void match_case(const char *path, char *name) {
    WIN32_FIND_DATAW entry;
    wchar_t *pattern = native_path(path);
    HANDLE search = pattern ? FindFirstFileW(pattern, &entry) : INVALID_HANDLE_VALUE;
    free(pattern);
    if (search == INVALID_HANDLE_VALUE)
        return;
    FindClose(search);
    char *spelt = narrow_text(entry.cFileName);
    if (spelt && _stricmp(spelt, name) == 0)
        memcpy(name, spelt, strlen(name) + 1);
    free(spelt);
}

/* Windows would find the file anyway, but a save names it, and must do so alike everywhere. */
bool system_respell(char *path, char *name) {
    turn_backslashes(name);
    for (char *slash = strchr(name, '/'); slash; slash = strchr(name, '/')) {
        *slash = '\0';
        match_case(path, name);
        *slash = '/';
        name = slash + 1;
    }
    match_case(path, name);
    return true;
}

static bool status_of(HANDLE file, file_status *status) {
    BY_HANDLE_FILE_INFORMATION found;
    *status = (file_status){0};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return true;
    if (!GetFileInformationByHandle(file, &found))
        return fail();
    *status = (file_status){!(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY),
                            (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow, found.dwVolumeSerialNumber,
                            (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow};
    return true;
}

bool system_status(const char *path, file_status *status) {
    HANDLE file = open_to_inspect(path);
    bool found = file && status_of(file, status);
    if (file)
        CloseHandle(file);
    return found;
}

/* A program with no console has no descriptor behind stdout. */
bool system_stream_status(FILE *stream, file_status *status) {
    int descriptor = _fileno(stream);
    return descriptor >= 0 && status_of((HANDLE)_get_osfhandle(descriptor), status);
}

bool system_may_write(const char *path) {
    HANDLE file = open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    return file && CloseHandle(file);
}

FILE *system_open(const char *path, bool writing) {
    return stream_for(open_handle(path, writing ? GENERIC_WRITE : GENERIC_READ, OPEN_EXISTING, 0),
                      writing ? "wb" : "rb");
}

/* A new file has the permissions that its folder gives. */
FILE *system_create(const char *path, const file_status *like) {
    (void)like;
    HANDLE file = open_handle(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
    FILE *stream = stream_for(file, "wb");
    if (file && !stream)
        system_remove(path);
    return stream;
}

FILE *system_copy_of_stdout(void) { return stream_for_descriptor(_dup(_fileno(stdout)), "wb"); }

bool system_sync(FILE *stream) { return _commit(_fileno(stream)) == 0; }

/* The C library's rename refuses to replace a file. */
bool system_replace(const char *from, const char *to) {
    wchar_t *source = native_path(from), *target = source ? native_path(to) : NULL;
    bool moved = target && (MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) || fail());
    free(target);
    free(source);
    return moved;
}

void system_remove(const char *path) {
    wchar_t *name = native_path(path);
    if (name)
        DeleteFileW(name);
    free(name);
}

unsigned long system_process_id(void) { return GetCurrentProcessId(); }

/* Windows has no streams in memory. It keeps a temporary file there while it can, and removes it when it is closed. */
FILE *system_open_memory_stream(file_text *text) {
    *text = (file_text){0};
    wchar_t folder[MAX_PATH + 1], name[MAX_PATH];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"shv", 0, name))
        return NULL;
    HANDLE file = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    return stream_for(file == INVALID_HANDLE_VALUE ? NULL : file, "w+b");
}

bool system_close_memory_stream(FILE *stream, file_text *text) {
    int64_t length = fflush(stream) == 0 && !ferror(stream) ? _ftelli64(stream) : -1;
    text->bytes = length < 0 ? NULL : calloc((size_t)length + 1, 1);
    rewind(stream);
    text->length = text->bytes ? fread(text->bytes, 1, (size_t)length, stream) : 0;
    return fclose(stream) == 0 && text->bytes && text->length == (size_t)length;
}
#endif
