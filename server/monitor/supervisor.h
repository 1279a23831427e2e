#pragma once

/* Sends systemd lines such as "READY=1", if it started this process and asked for them. Never waits. */
void supervisor_tell(const char *lines);
