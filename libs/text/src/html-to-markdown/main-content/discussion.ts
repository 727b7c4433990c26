/** How a page gives itself away as a thread, in which the replies are content and not readers' comments. */
export type Discussion = 'declared' | 'likely' | undefined;

const SCHEMA_TYPES = ['DiscussionForumPosting', 'QAPage'];
const ADDRESS =
  /[/.](?:forums?|community|discuss(?:ions?)?|boards?|bbs|(?:show|view)?(?:threads?|topic)|questions|issues|pull|comments|item)[/.?]/i;

export function looksLikeDiscussion(html: string, url = ''): Discussion {
  if (SCHEMA_TYPES.some((type) => html.includes(`"${type}"`) || html.includes(`schema.org/${type}"`)))
    return 'declared';
  return ADDRESS.test(url) ? 'likely' : undefined;
}
