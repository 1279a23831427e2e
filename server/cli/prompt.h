/* Reads the console's lines at a terminal, with editing, history and completion. */
#pragma once

typedef struct Prompt Prompt;

/* `folder` is the server's, and is borrowed. The history is kept there. */
Prompt *prompt_open(const char *folder);
void prompt_close(Prompt *prompt);

/* Borrowed until the next call. NULL at the end of input. */
char *prompt_read(Prompt *prompt);
