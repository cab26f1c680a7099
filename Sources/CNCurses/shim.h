// ncurses with its wide-character calls, and its macros as things that Swift can see.
#define NCURSES_WIDECHAR 1
#define _XOPEN_SOURCE_EXTENDED 1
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
static const mmask_t mouse_click = BUTTON1_PRESSED;
static const mmask_t mouse_wheel_up = BUTTON4_PRESSED;
// The ncurses of macOS has no fifth button, and reports the wheel going down as a movement.
#ifdef BUTTON5_PRESSED
static const mmask_t mouse_wheel_down = BUTTON5_PRESSED;
#else
static const mmask_t mouse_wheel_down = REPORT_MOUSE_POSITION;
#endif

static inline WINDOW *whole_window(void) { return stdscr; }
static inline int color_count(void) { return COLORS; }
static inline const char *locale_encoding(void) { return nl_langinfo(CODESET); }
static inline int terminal_size(int descriptor, struct winsize *size) { return ioctl(descriptor, TIOCGWINSZ, size); }
static inline bool can_move_cursor(void) { return cursor_address != NULL; }
