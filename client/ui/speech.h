/* What players have just said, in bubbles over their heads. */
#pragma once

#include "client/render/view.h"
#include "client/ui/chat_log.h"
#include "client/ui/widgets.h"

/* Over the name tags. Where bubbles would cover each other, the later moves up; in a crowd only the latest
 * are shown. */
void speech_show(Ui *ui, const View *view, const ChatLog *log);
