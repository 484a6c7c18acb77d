// Each kernel here is right as it stands, and has one bug when PLANTED is defined. The emulator must report it at the
// line marked "fault" and, for a race or a divergence, also name the line marked "other".

#ifdef PLANTED
#define BUG(wrong, right) wrong
#else
#define BUG(wrong, right) right
#endif
