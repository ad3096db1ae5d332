// Starts a program as Windows would, with no standard streams, and prints what a player would see.
//
//   desktop COMMAND     as by a double click; prints the text of its message box
//   terminal COMMAND    from a console; prints what is on that at the end
//   interrupt COMMAND   the same, with Ctrl+C once it has shown a window for a while
//   icon FILE           succeeds if the file has an icon
//   find TITLE          succeeds if there is such a window
#include <windows.h>

static void print(HANDLE out, const wchar_t *text) {
    char bytes[16384];
    DWORD length = WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, sizeof bytes, NULL, NULL);
    bytes[length - 1] = '\n';
    WriteFile(out, bytes, length, &length, NULL);
}

int WINAPI wWinMain(HINSTANCE program, HINSTANCE previous, wchar_t *line, int show) {
    wchar_t *way = __wargv[1], text[4000];
    if (!wcscmp(way, L"icon")) {
        HICON icon = NULL;
        ExtractIconExW(__wargv[2], 0, &icon, NULL, 1);
        return !icon;
    }
    if (!wcscmp(way, L"find")) return !FindWindowW(NULL, __wargv[2]);

    HANDLE out = GetStdHandle(STD_OUTPUT_HANDLE);
    BOOL has_console = wcscmp(way, L"desktop"), interrupts = !wcscmp(way, L"interrupt"), has_printed = FALSE;
    FreeConsole();
    if (has_console) AllocConsole();
    SetConsoleCtrlHandler(NULL, FALSE);
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION game;
    wchar_t *command = wcschr(line, ' ') + 1;
    // Unlike Windows, Wine would pass the console on to a program with windows.
    if (!CreateProcessW(NULL, command, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &start, &game)) return 99;
    SetConsoleCtrlHandler(NULL, TRUE);

    for (int looks = 0; WaitForSingleObject(game.hProcess, 100) == WAIT_TIMEOUT;) {
        HWND box = FindWindowW(L"#32770", NULL);
        HWND label = FindWindowExW(box, FindWindowExW(box, NULL, L"Static", NULL), L"Static", NULL);
        if (box && IsWindowVisible(box) && !has_printed && GetWindowTextW(label, text, ARRAYSIZE(text))) {
            print(out, text);
            has_printed = TRUE;
        }
        if (interrupts && FindWindowW(NULL, L"Fragile") && ++looks == 20) GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    }
    if (has_console) {
        HANDLE screen = CreateFileW(L"CONOUT$", GENERIC_READ, FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
        DWORD length = 0;
        ReadConsoleOutputCharacterW(screen, text, ARRAYSIZE(text) - 1, (COORD){0, 0}, &length);
        text[length] = 0;
        print(out, text);
    }
    DWORD status;
    GetExitCodeProcess(game.hProcess, &status);
    return status;
}
