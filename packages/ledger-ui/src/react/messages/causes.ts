// The server speaks English. For a reader of Chinese, a refusal is reworded by its code, and the
// remark on a file of a rollback by its clauses.
import type { Language } from './index.ts'

const REFUSALS: Record<string, string | undefined> = {
  BAD_ARGUMENTS: '输入有误，请修改后重试。',
  INVALID_ARGUMENT: '输入有误，请修改后重试。',
  BAD_TOKEN: '令牌缺失或有误，请打开 forge ui 最新输出的地址。',
  NOT_SERVED: '该工作区未打开，也没有账本。',
  OUTSIDE_WORKSPACE: '该路径不在工作区内。',
  FS_SANDBOX_DENIED: '沙箱不允许此修改，未写入任何内容。',
  NO_WRITES: '此宿主不允许页面写入文件。',
  UNLOADED: 'Forge 插件已被卸载。',
  REMOTE_FILES: '此会话的文件在另一台机器上。',
  NO_LEDGER: '这里还没有任何记录。',
  NOTHING_MATCHES: '所选范围内没有这样的变更。',
  UNKNOWN_BATCH: '该批次不存在，或已被清理。',
  UNKNOWN_NODE: '该批次中没有这个文件。',
  UNKNOWN_PROJECT: '该项目不存在。',
  UNKNOWN_TASK: '该任务不存在。',
  UNKNOWN_REPORT: '该报告不存在。',
  REVISION_CONFLICT: '项目正被他人频繁修改，请重试。',
  ARCHIVED: '该项目或任务已归档。',
  TASKS_UNFINISHED: '所有任务（含已归档的）完成后才能验收。',
  PLAN_CHANGED: '预览已失效，未写入任何内容。',
  FILE_CHANGED: '文件刚被修改，未写入任何内容。',
  SYMBOLIC_LINK: '该路径已变成符号链接或位于符号链接之后，未写入任何内容。',
  NOT_A_FILE: '该路径已不是普通文件，未写入任何内容。',
  FILE_TOO_LARGE: '文件超过 64 MiB。',
  WRITE_FAILED: '写入失败，请检查权限和磁盘空间。',
  SNAPSHOT_UNREADABLE: '快照已丢失或损坏。',
  RECORD_UNREADABLE: '该记录已损坏。',
  STORE_DAMAGED: '存储已损坏，Forge 未对其做任何改动。请运行 forge status 查看。',
  STORE_TOO_NEW: '存储由更新版本的 Forge 写入，请升级 Forge。',
  STORE_FAILED: '无法读写 Forge 的数据目录，请检查权限和磁盘空间。',
  LOCK_TIMEOUT: '另一个进程正在写入账本，请稍后重试。',
  RECOVERY_PENDING: '有一次写入被中断，请先运行 forge status recover。',
  RECOVERY_BLOCKED: '被中断的写入无法自动恢复，请运行 forge status 查看。',
  NO_GIT: '无法运行 Git，请确认已安装。',
  GIT_SLOW: 'Git 运行超过 30 秒，已被停止。',
  GIT_FOLDER: '这是文件夹或子模块，没有可比较的文本。',
}

/** Each pattern stands for a whole clause. */
const CLAUSES = Object.entries({
  '(\\d+) bytes, mode (\\d+)': '$1 字节，权限 $2',
  'mode (\\d+)': '权限 $1',
  'symbolic link': '符号链接',
  'symbolic link to (.*)': '指向 $1 的符号链接',
  'an empty folder': '空文件夹',
  'it did not exist then': '当时不存在',
  'already in that state': '已是该状态',
  'already taken out': '已被撤回',
  'later changes are kept': '之后的修改会保留',
  'discards later changes': '丢弃之后的修改',
  'also undoes changes made outside Forge, which are recorded first':
    'Forge 之外的修改也会被撤掉，撤掉前会先记录',
  "takes out the person's own work of (.*)": '会撤掉你在 $1 中的修改',
  'its content before (\\S+) was never recorded': '$1 之前的内容未曾记录',
  'it has changed since': '此后又有修改',
  'it has later changes': '此后又有修改',
  'it has changed since it was created': '创建之后又有修改',
  'it has changed since, and cannot be merged as text': '此后又有修改，且无法按文本合并',
  'it has been deleted since': '此后已被删除',
  'another file has been created there since': '此后该位置已新建了另一个文件',
  'later changes collide at lines? (.*) and (\\d+) more places':
    '第 $1 行及另外 $2 处与之后的修改冲突',
  'later changes collide at lines? (.*)': '第 $1 行与之后的修改冲突',
  'it has grown past 64 MiB, so .*': '文件已超过 64 MiB，无法保存其现有内容',
  'kept, as it may be the only copy of what is gone': '予以保留，因为它可能是已消失内容的唯一副本',
  'force deletes it': '强制撤回会删除它',
  '(.*) is not a folder': '$1 不是文件夹',
  '(.*) is not a regular file': '$1 不是普通文件',
  '(.*) is a folder that holds other files': '$1 是含有其他文件的文件夹',
  'it cannot be brought back': '无法找回',
  'it was changed, and stays so': '已被修改，将保持现状',
  'it was replaced, and stays so': '已被替换，将保持现状',
  'it was moved to a place outside this folder, .*': '已被移到此文件夹之外，无法移回',
  'it was moved to (.*), and cannot be moved back': '已被移到 $1，无法移回',
  'moved back from (.*)': '从 $1 移回',
  'it stays as it is now': '将保持现状',
  'it is new, and stays': '是新建的，将保留',
  'what it holds now goes for good, as .*': '其现有内容未被存储，将永久丢失',
  '.*, so only force (deletes|overwrites) it': '未被存储，只有强制撤回才会删除或覆盖它',
  'installed packages and build output are not stored': '已安装的软件包和构建产物不会被存储',
  'caches are not stored': '缓存不会被存储',
  'Git repositories are not stored': 'Git 仓库不会被存储',
  'files over 64 MiB are not stored': '超过 64 MiB 的文件不会被存储',
  'there was no room to store it': '没有足够的空间存储它',
  'it could not be read': '无法读取',
}).map(([pattern, chinese]) => [new RegExp(`^${pattern}$`, 's'), chinese] as const)

/** The gist of a refusal, for a reader of another language than the server's. */
export function gistOf(language: Language, code: string): string | undefined {
  return language === 'en' ? undefined : (REFUSALS[code] ?? '操作未能完成。')
}

/** The remark on one file of a rollback. */
export function causeIn(language: Language, detail: string): string {
  if (language === 'en') return detail
  const reword = (clause: string) => {
    const [pattern, chinese] = CLAUSES.find(([one]) => one.test(clause)) ?? []
    return pattern && chinese ? clause.replace(pattern, chinese) : clause
  }
  return detail.split('; ').map(reword).join('；')
}
