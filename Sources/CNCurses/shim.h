// The macros of ncurses, as things that Swift can see. Package.swift turns on its wide-character calls.
#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <term.h>
#include <wchar.h>

int wcwidth(wchar_t);

static const attr_t attribute_bold = A_BOLD;
static const attr_t attribute_dim = A_DIM;
static const attr_t attribute_reverse = A_REVERSE;
static const attr_t attribute_underline = A_UNDERLINE;

static inline WINDOW *whole_window(void) { return stdscr; }
static inline int color_count(void) { return COLORS; }
static inline const char *locale_encoding(void) { return nl_langinfo(CODESET); }
static inline int terminal_size(int descriptor, struct winsize *size) { return ioctl(descriptor, TIOCGWINSZ, size); }
static inline bool can_move_cursor(void) { return cursor_address != NULL; }
static inline bool has_mouse_key(void) { return key_mouse != NULL; }
